#include "venue/port_sharing.h"

#include <gio/gnetworking.h>
#include <sys/stat.h>

enum { /* columns of the kernel's table */
    LOCAL_ADDRESS = 1,
    INODE = 9,
};

/* A socket on one address comes before one on all, so it has no rival but its equal. */
static bool competes(in_addr_t ours, in_addr_t theirs) {
    return theirs == ours ||
           (ours == INADDR_ANY && !IN_MULTICAST(ntohl(theirs)) && theirs != INADDR_BROADCAST);
}

static bool is_rival(const char *row, const struct sockaddr_in *own, ino_t own_inode) {
    g_auto(GStrv) columns = NULL;
    int count = 0;
    if (!g_shell_parse_argv(row, &count, &columns, NULL) || count <= INODE) {
        return false;
    }
    char *colon = NULL;
    const in_addr_t address = (in_addr_t)g_ascii_strtoull(columns[LOCAL_ADDRESS], &colon, 16);
    return *colon == ':' && g_ascii_strtoull(colon + 1, NULL, 16) == ntohs(own->sin_port) &&
           g_ascii_strtoull(columns[INODE], NULL, 10) != own_inode &&
           competes(own->sin_addr.s_addr, address);
}

bool port_is_contested(GSocket *socket) {
    struct sockaddr_in own = {0};
    struct stat status;
    g_autofree char *table = NULL;
    const int fd = g_socket_get_fd(socket);
    if (getsockname(fd, (struct sockaddr *)&own, &(socklen_t){sizeof own}) != 0 ||
        fstat(fd, &status) != 0 || !g_file_get_contents("/proc/net/udp", &table, NULL, NULL)) {
        return false;
    }
    g_auto(GStrv) rows = g_strsplit(table, "\n", -1);
    for (char **row = rows; *row; row++) {
        if (is_rival(*row, &own, status.st_ino)) {
            return true;
        }
    }
    return false;
}

add_executable(stalled-server stalled_server.c)
target_link_libraries(stalled-server PRIVATE hearth_net)

# One run, since they share a server and their long waits. TLS has its own of both.
hearth_pytest(protocol . --ignore test_tls.py)
hearth_pytest(protocol.tls test_tls.py)
set_tests_properties(protocol protocol.tls PROPERTIES COST 50) # long, so they start first

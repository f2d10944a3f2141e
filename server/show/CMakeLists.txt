hearth_library(hearth_show)
target_link_libraries(hearth_show PUBLIC hearth_protocol hearth_burn hearth_sdf)
hearth_embed(hearth_show clients/shows/*)

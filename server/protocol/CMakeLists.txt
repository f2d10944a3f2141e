hearth_library(hearth_protocol)
target_link_libraries(hearth_protocol PUBLIC hearth_bundle hearth_media hearth_store)
hearth_embed(hearth_protocol server/protocol/shapes/*)

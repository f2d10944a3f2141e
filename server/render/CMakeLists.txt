hearth_library(hearth_render frame gl post shapes trace)
target_link_libraries(hearth_render PUBLIC hearth_burn hearth_mesh hearth_glad)
hearth_embed(hearth_render shaders/*.glsl shaders/*.comp shaders/*.h)
# Their loops run over every tile, or every node of a burn, in each frame.
set_source_files_properties(frame/tiles.c frame/burns.c
                            PROPERTIES COMPILE_OPTIONS -ftree-vectorize)

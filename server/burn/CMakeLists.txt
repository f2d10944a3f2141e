hearth_library(hearth_burn)
target_link_libraries(hearth_burn PUBLIC hearth_sdf)
# Each frame asks for the spot of every node.
set_source_files_properties(front.c
                            PROPERTIES COMPILE_OPTIONS "-ftree-vectorize;-fno-trapping-math")

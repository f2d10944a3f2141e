# The sanitizers have nothing to say about a page, and the protocol tests cover what it sends.
if(NOT HEARTH_SANITIZE)
  add_test(NAME browser COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/all.js)
  set_tests_properties(browser PROPERTIES ENVIRONMENT HEARTH_BUILD=${PROJECT_BINARY_DIR})
  set_tests_properties(browser PROPERTIES COST 100) # long, so it starts first
endif()

foreach(name commands english english_things facts german hazards japanese shared)
  proofgate_embed(gate rules_${name} ${CMAKE_CURRENT_LIST_DIR}/vocabulary/${name}.txt)
endforeach()

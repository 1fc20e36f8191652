find_package(nlohmann_json REQUIRED)

rondo_layer(live TOOL USES runtime compile cook api LINKS nlohmann_json::nlohmann_json)

rondo_layer(runtime USES sim render platform assets)
target_compile_definitions(rondo_runtime PUBLIC RONDO_VERSION="${PROJECT_VERSION}")

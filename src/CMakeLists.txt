# From the ground floor up. docs/architecture.md says what each is for.
foreach(layer base layout formats platform assets text gpu sim render glue runtime cook compile live cli)
    add_subdirectory(${layer})
endforeach()

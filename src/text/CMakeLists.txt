include("${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")

find_file(RONDO_FONT NAMES Inter-Regular.otf Inter-Regular.ttf PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES opentype/inter truetype/inter inter rsms-inter-fonts NO_CMAKE_FIND_ROOT_PATH)
if(NOT RONDO_FONT)
    message(FATAL_ERROR "The font Inter was not found; install fonts-inter, or set RONDO_FONT to Inter-Regular.otf")
endif()

rondo_layer(text USES assets LINKS Freetype::Freetype HarfBuzz::HarfBuzz SheenBidi::SheenBidi Unibreak::Unibreak)
rondo_embed(rondo_text built_in_font_file "${RONDO_FONT}")

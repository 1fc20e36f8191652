#include "formats/font_data.h"
#include "importing.h"
#include "text/box_font.h"

namespace rondo::test {
namespace {

using testing::HasSubstr;

struct FontImport : Importing {
    FontData font(const std::string& name, std::string_view content) {
        FontData data;
        EXPECT_TRUE(read_font_file(cook(name, content), arena, data, error)) << error.message;
        return data;
    }
};

TEST_F(FontImport, KeepsTheBytesAndTheMetricsWhateverTheName) {
    const FontData data = font("box.PNG", box_font(400));
    EXPECT_THAT(data, testing::FieldsAre(testing::_, 0, 1000, 800, 200, 100));
    EXPECT_EQ(string_of(data.file), box_font(400));
    EXPECT_EQ(fact("glyphs"), 2);
    EXPECT_THAT(import.warnings, testing::IsEmpty());
}

TEST_F(FontImport, NamesARealFontAndRefusesItCutShort) {
    const std::string inter = read_all(RONDO_FONT);
    font("inter.otf", inter);
    EXPECT_EQ(fact<std::string>("family"), "Inter");
    EXPECT_EQ(fact<std::string>("style"), "Regular");
    EXPECT_THAT(refusal("inter.otf", inter.substr(0, inter.size() - 4)), HasSubstr("cut short"));
}

TEST_F(FontImport, SettingChoosesAFaceOfACollection) {
    settings.face = 1;
    EXPECT_EQ(font("boxes.ttc", box_font_collection(400, 900)).face, 1);
    EXPECT_EQ(fact("faces"), 2);
    EXPECT_THAT(refusal("box.ttf", box_font(400)), HasSubstr("no face 1"));
    settings.face = 2;
    EXPECT_THAT(refusal("boxes.ttc", box_font_collection(400, 900)), HasSubstr("below 2"));
}

TEST_F(FontImport, RefusesWhatIsDamagedAndWarnsOfWhatMayBe) {
    const std::string contours = font_words({1, 0, 0, 400, 500, 3});
    EXPECT_THAT(refusal("box.ttf", replaced(box_font(400), contours, font_words({1, 0, 0, 400, 500, 900}))),
                HasSubstr("glyph 1"));
    EXPECT_THAT(refusal("box.ttf", replaced(box_font(400), "hhea", "hhhh")), HasSubstr("damaged"));
    EXPECT_THAT(refusal("box.ttf", "true or false"), HasSubstr("not a TrueType or OpenType font"));
    font("box.ttf", replaced(box_font(400), contours, font_words({1, 0, 0, 401, 500, 3})));
    EXPECT_THAT(import.warnings, testing::ElementsAre(HasSubstr("'glyf' has the wrong checksum")));
}

TEST_F(FontImport, SurvivesEveryCutAndRandomDamage) {
    expect_every_cut_refused("boxes.ttc", box_font_collection(400, 900));
    expect_damage_survived("box.ttf", box_font(400), read_font_file);
}

}  // namespace
}  // namespace rondo::test

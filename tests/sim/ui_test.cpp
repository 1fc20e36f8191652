// Layout, every widget by every device, and what the UI keeps in the simulation.
#include <rondo/scratch.h>

#include <random>

#include "sim/menu.h"

namespace rondo::test {
namespace {

using testing::HasSubstr;

struct UiTest : testing::Test, Menu {
    int clicks = 0;
    int backs = 0;
    bool music = false;
    float volume = 0.5f;
    int quality = 0;
    String<24> name;
    int submissions = 0;
    Control jump = Key::Space;
    int chosen = -1;
    int rows_made = 0;
    bool asks = false;

    void add_settings() {
        const UiScope panel = ui_panel(world(), "Settings", {.anchor = Anchor::Center, .width = 500});
        clicks += ui_button(world(), "Play");
        clicks += 100 * ui_button(world(), "Locked", {.disabled = true});
        ui_toggle(world(), "Music", music);
        ui_slider(world(), "Volume", volume);
        ui_choice(world(), "Quality", quality, {"Low", "Medium", "High"});
        ui_binding(world(), "Jump", jump);
        submissions += ui_text_field(world(), "Name", name).submitted;
        asks |= ui_button(world(), "Quit");
        backs += ui_back(world());
        if (!asks) return;
        const UiScope modal = ui_modal(world(), "Sure?");
        const UiScope row = ui_row(world());
        ui_button(world(), "Yes");
        if (ui_button(world(), "No", {.autofocus = true}) || ui_back(world())) asks = false;
    }
    void add_list(int count = 10'000) {
        const UiScope column = ui_column(world());
        rows_made = 0;
        Scratch scratch;
        for (const int i : ui_list(world(), "Rows", count, {.width = 300, .height = 410})) {
            if (ui_item(world(), format_text(scratch, "Row %d", i))) chosen = i;
            ++rows_made;
        }
        ui_button(world(), "Below");
    }
    void show_settings() {
        show([&] { add_settings(); });
    }
    void show_list() {
        show([&] { add_list(); });
    }
    void edit_name(const char* text) {
        name = text;
        show([&] { submissions += ui_text_field(world(), "Name", name).submitted; });
        tick();
    }
    void type(const char* text) { tick(events_of(text)); }
    void box(const char* key, UiSize width, UiSize height = 10) {
        const UiScope scope = ui_row(world(), {.key = key, .width = width, .height = height});
    }
    void expect_box(const char* path, Vec2 corner, Vec2 size) const {
        EXPECT_LT(distance(at(path) - rect(path).size / 2, corner), 0.01f) << path;
        EXPECT_LT(distance(rect(path).size, size), 0.01f) << path;
    }
    float scrolled() const { return ui_of(world()).shown.nodes[1].scroll.offset; }

    using Snapshot = std::vector<std::pair<size_t, std::string>>;
    Snapshot save() const {
        List<ByteRange> ranges;
        find_used_ranges(simulation, ranges);
        Snapshot snapshot;
        const char* base = reinterpret_cast<const char*>(snapshot_base(simulation));
        for (const auto [offset, size] : ranges) snapshot.emplace_back(offset, std::string(base + offset, size));
        return snapshot;
    }
    void restore(const Snapshot& snapshot) {
        const GameCode code = simulation.code;
        begin_restore(simulation);
        for (const auto& [offset, bytes] : snapshot)
            memcpy(snapshot_base(simulation) + offset, bytes.data(), bytes.size());
        end_restore(simulation, code);
    }
};

TEST_F(UiTest, SizesByUnitsFractionsAndSharesInTheFirstTick) {
    show([&] {
        const UiScope row =
            ui_row(world(), {.anchor = Anchor::BottomRight, .width = 620, .height = 120, .padding = 10, .gap = 20});
        box("units", 90);
        box("fraction", ui_fraction(0.25f), ui_fill());
        box("one", ui_fill());
        box("two", ui_fill(2));
        const UiScope badge = ui_row(world(), {.key = "badge", .anchor = Anchor::Top, .offset = {5, 0}, .padding = 2});
        box("content", 16);
    });
    expect_box("units", {670, 655}, {90, 10});
    expect_box("fraction", {780, 610}, {150, 100});
    expect_box("one", {950, 655}, {100, 10});
    expect_box("two", {1070, 655}, {200, 10});
    expect_box("badge", {965, 610}, {20, 14});
    EXPECT_TRUE(ui_rect(world(), "badge/content"));
    EXPECT_FALSE(ui_rect(world(), "one/content"));
}

TEST_F(UiTest, TextWrapsAndAListShrinksToTheRoomThatThereIs) {
    const char* story = "Once upon a time there was a label that was much too long for its column.";
    show([&] {
        const UiScope column = ui_column(world(), {.key = "all", .width = 200, .gap = 0});
        ui_label(world(), story);
        for (const int i : ui_list(world(), "Rows", 1000)) ui_item(world(), "Row", {.selected = i == 0});
    });
    const float height = measure_text({.text = story, .size = 20, .wrap_width = 200}).y;
    EXPECT_GT(height, 60);
    expect_box("Rows", {0, height}, {200, 720 - height});
}

TEST_F(UiTest, EveryWidgetWorksByMouse) {
    show_settings();
    click(at("Play"));
    click(at("Locked"));
    click(at("Music"));
    click(across("Quality", 0.05f));
    point(across("Volume", 0.9f));
    hold(MouseButton::Left);
    point(across("Volume", 0.25f) + Vec2{0, 300});
    hold(MouseButton::Left, false);
    click(at("Jump"));
    press(MouseButton::Right);
    click(across("Name", 0.5f));
    EXPECT_TRUE(world().wishes.text_input);
    type("Ada");
    click({5, 5});
    EXPECT_FALSE(world().wishes.text_input);
    EXPECT_EQ(clicks, 1);
    EXPECT_TRUE(music);
    EXPECT_EQ(quality, 2);
    EXPECT_NEAR(volume, 0.25f, 1e-4f);
    EXPECT_EQ(jump, Control(MouseButton::Right));
    EXPECT_STREQ(name, "Ada");
}

TEST_F(UiTest, APressThatLeavesOrLosesTheWindowClicksNothing) {
    show_settings();
    point(at("Play"));
    hold(MouseButton::Left);
    point({5, 5});
    EXPECT_TRUE(ui_has_pointer(world()));
    hold(MouseButton::Left, false);
    tick();
    EXPECT_FALSE(ui_has_pointer(world()));

    hold(MouseButton::Left);
    point(at("Play"));
    EXPECT_FALSE(ui_has_pointer(world())) << "the drag is the game's";
    hold(MouseButton::Left, false);
    hold(MouseButton::Left);
    tick({{InputKind::Focus}});
    hold(MouseButton::Left, false);
    EXPECT_EQ(clicks, 0);

    tick({event_of(MouseButton::Left, true), event_of(MouseButton::Left, false), {InputKind::MousePosition}});
    EXPECT_EQ(clicks, 1);
    EXPECT_TRUE(ui_has_pointer(world()));
}

TEST_F(UiTest, EveryWidgetWorksByTouchAndNoneStaysLit) {
    show_settings();
    touch(InputKind::TouchDown, {5, 5}, 7);
    tap(at("Play"));
    tap(across("Quality", 0.95f));
    tap(across("Volume", 0.75f));
    tap(at("Jump"));
    tap(at("Play"));
    tap(across("Name", 0.5f));
    type("Bo");
    tap(at("Music"));
    EXPECT_EQ(clicks, 1) << "the second tap only ends the wait for a control";
    EXPECT_TRUE(music);
    EXPECT_EQ(quality, 1);
    EXPECT_NEAR(volume, 0.75f, 1e-4f);
    EXPECT_STREQ(name, "Bo");
    wait(10);
    for (const UiNode& node : ui_of(world()).shown) EXPECT_EQ(node.hover.now + node.press.now + node.focus.now, 0);
}

TEST_F(UiTest, EveryWidgetWorksByKeysAndByPad) {
    const Control devices[2][5] = {
        {Key::Down, Key::Right, Key::Enter, Key::Escape, Key::Up},
        {PadButton::LeftStickDown, PadButton::Right, PadButton::South, PadButton::East, PadButton::Up}};
    for (const auto& [down, right, confirm, back, up] : devices) {
        restart({}, {});
        show_settings();
        press(confirm);
        press(down);
        EXPECT_EQ(focused(), "Music");
        press(confirm);
        EXPECT_EQ(music, down == Key::Down);
        press(down), press(right, 2);
        press(down), press(right);
        press(down), press(confirm);
        hold(up);
        wait(60);
        hold(up, false);
        EXPECT_EQ(jump, up);
        EXPECT_EQ(focused(), "Jump");
        press(down, 3);
        EXPECT_EQ(focused(), "Play");
        press(back);
    }
    EXPECT_EQ(clicks, 2);
    EXPECT_EQ(backs, 2);
    EXPECT_EQ(volume, 0.7f);
    EXPECT_EQ(quality, 2);
}

TEST_F(UiTest, AWaitForAControlEndsByEscapeOrInFiveRealSeconds) {
    show_settings();
    click(at("Jump"));
    press(Key::Escape);
    EXPECT_EQ(backs, 0);
    click(at("Jump"));
    set_time_scale(world(), 0.25f);
    wait(5 * 15 + 1);
    press(Key::J);
    EXPECT_EQ(jump, Control(Key::Space));
}

TEST_F(UiTest, FocusMovesThroughAGridByDirection) {
    show([&] {
        const UiScope column = ui_column(world());
        for (const std::string letters : {"abc", "def", "ghi"}) {
            const UiScope row = ui_row(world());
            for (const char letter : letters) ui_button(world(), std::string(1, letter).c_str(), {.width = 80});
        }
    });
    std::string path;
    for (const Key key : {Key::Right, Key::Down, Key::Right, Key::Right, Key::Down, Key::Down, Key::Up, Key::Left,
                          Key::Tab, Key::Home}) {
        press(key);
        path += focused();
    }
    EXPECT_EQ(path,
              "bef"
              "fic"
              "ihia");
}

TEST_F(UiTest, AModalTrapsTheFocusAndGivesItBack) {
    show_settings();
    press(Key::Up);
    press(Key::Enter);
    EXPECT_EQ(focused(), "No");
    press(Key::Tab);
    press(Key::Up, 3);
    EXPECT_EQ(focused(), "Yes");
    click(at("Play"));
    EXPECT_EQ(clicks, 0);
    press(Key::Escape);
    EXPECT_EQ(focused(), "Quit");
    EXPECT_EQ(backs, 0);
    press(Key::Enter);
    EXPECT_EQ(focused(), "No");
}

TEST_F(UiTest, AHudLeavesTheKeysToTheGameAndTheKeyThatOpensAMenuDoesNotCloseIt) {
    show([&] {
        asks |= key_pressed(*input, Key::Escape) && !ui_has_keys(world());
        const UiScope hud = ui_row(world(), {.pointer_only = true});
        clicks += ui_button(world(), "Map");
        if (!asks) return;
        const UiScope modal = ui_modal(world(), "Paused");
        asks = !ui_back(world());
    });
    press(Key::Space);
    click(at("Map"));
    EXPECT_EQ(clicks, 1);
    EXPECT_FALSE(ui_has_keys(world()));
    press(Key::Escape);
    EXPECT_TRUE(asks);
    press(Key::Escape);
    EXPECT_FALSE(asks);
}

TEST_F(UiTest, ALongListMakesFewRowsAndFollowsTheFocus) {
    show_list();
    hold(PadButton::Down);
    wait(21);
    EXPECT_EQ(focused(), "Row 1");
    wait(238);
    hold(PadButton::Down, false);
    EXPECT_EQ(focused(), "Row 58");
    wait(30);
    EXPECT_LT(at("Row 58").y + 19, 410);
    press(Key::End);
    wait(60);
    click(at("Row 9998"));
    EXPECT_EQ(chosen, 9998);
    EXPECT_LT(rows_made, 16);
    press(Key::PageUp);
    EXPECT_EQ(focused(), "Row 9989");

    show([&] { add_list(3); });
    expect_box("Row 0", {5, 5}, rect("Row 0").size);
    EXPECT_THAT(focused(), HasSubstr("Row"));
    press(Key::End);
    press(Key::Down);
    EXPECT_EQ(focused(), "Below");
}

TEST_F(UiTest, AListScrollsByWheelAndThumbAndClipsClicks) {
    show_list();
    click({100, 414});
    EXPECT_EQ(chosen, -1);
    point({100, 100});
    tick({{InputKind::MouseWheel, 0, 0, {0, -2}}});
    wait(40);
    EXPECT_EQ(scrolled(), 128);
    point({293, 15});
    hold(MouseButton::Left);
    point({200, 700});
    hold(MouseButton::Left, false);
    EXPECT_NEAR(at("Row 9999").y, 410 - 5 - 19, 0.1f);
    EXPECT_EQ(chosen, -1);
}

TEST_F(UiTest, AFingerDragsFlingsAndCatchesAListWithoutClicking) {
    show_list();
    touch(InputKind::TouchDown, {100, 380});
    for (int i = 1; i <= 10; ++i) touch(InputKind::TouchMove, {100, 380.0f - 20 * i});
    EXPECT_EQ(scrolled(), 180);
    touch(InputKind::TouchUp);
    wait(10);
    EXPECT_GT(scrolled(), 260);
    tap({100, 100});
    const float caught = scrolled();
    wait(10);
    EXPECT_EQ(scrolled(), caught);
    EXPECT_EQ(chosen, -1);
    tap(at("Row 12"));
    EXPECT_EQ(chosen, 12);
}

TEST_F(UiTest, AScrollBarTakesRoomOnlyWhileItShowsAndKeysScrollSideways) {
    int count = 2;
    show([&] {
        const UiScope column = ui_column(world());
        const UiScope strip = ui_scroll(world(), "Strip", {.width = 300, .padding = 0, .gap = 0, .horizontal = true});
        for (int i = 0; i < count; ++i) ui_button(world(), std::to_string(i).c_str(), {.width = 100});
    });
    expect_box("Strip", {}, {300, 44});
    count = 6;
    tick();
    expect_box("Strip", {}, {300, 44 + 14});
    press(PadButton::Right, 5);
    wait(40);
    expect_box("5", {200, 0}, {100, 44});
}

TEST_F(UiTest, AGameMovesTheFocusAndAListAndAVanishedWidgetHandsTheFocusOn) {
    int wanted = 5000;
    show([&] {
        const UiScope panel = ui_panel(world(), "Bag", {.width = 300});
        for (const char* item : {"Axe", "Bow", "Cap", "Dice"}) {
            if (name == item) continue;
            if (ui_button(world(), item)) name = item;
            if (*item == 'D' && tick_count(world()) == 0) ui_focus(world());
        }
        for (const int i : ui_list(world(), "Log", 9000, {.height = 200, .scroll_to = std::exchange(wanted, -1)}))
            ui_label(world(), std::to_string(i).c_str());
    });
    EXPECT_EQ(focused(), "Dice");
    EXPECT_NEAR(at("5000").y, at("Log").y - 100 + 5 + 19, 0.1f);
    press(Key::Enter);
    EXPECT_EQ(focused(), "Cap");
}

TEST_F(UiTest, SlidersKeepToTheirStepsAndLeaveAStrayValueAlone) {
    volume = 7;
    show([&] {
        const UiScope column = ui_column(world());
        ui_slider(world(), "Volume", volume, {.min = -1, .max = 1, .step = 0.25f});
        clicks += ui_slider(world(), "Lives", quality, {.min = -10, .max = 10, .step = 5});
    });
    EXPECT_EQ(volume, 7);
    press(Key::Left);
    EXPECT_EQ(volume, 0.75f);
    click(across("Lives", 0.2f));
    EXPECT_EQ(quality, -5);
    press(Key::Left, 3);
    EXPECT_EQ(quality, -10);
    EXPECT_EQ(clicks, 2);
    click(at("Volume") - Vec2{rect("Volume").size.x / 2 - 15, 0});
    EXPECT_EQ(volume, 0.75f) << "the label is not part of the track";
}

TEST_F(UiTest, KeysScrollTextThatHoldsNoWidget) {
    show([&] {
        const UiScope column = ui_column(world());
        const UiScope credits = ui_scroll(world(), "Credits", {.height = 100});
        for (int i = 0; i < 20; ++i) ui_label(world(), "Thanks");
    });
    press(PadButton::Down, 2);
    wait(40);
    EXPECT_EQ(scrolled(), 96);
}

TEST_F(UiTest, AFieldEditsByGraphemesAndWordsInTheOrderOfItsEvents) {
    edit_name("old");
    type("one two e\u0301");
    press(Key::Backspace);
    EXPECT_STREQ(name, "one two ");
    press_with(Key::LeftControl, Key::Left);
    press_with(Key::LeftControl, Key::Backspace);
    EXPECT_STREQ(name, "two ");
    tick({events_of("a")[0], event_of(Key::Backspace, true), event_of(Key::Backspace, false), events_of("b")[0]});
    press(Key::Delete);
    press(Key::End);
    type("ééééééééééé!");
    EXPECT_STREQ(name, "bwo éééééééééé");
    press(Key::Enter);
    EXPECT_EQ(submissions, 1);
    EXPECT_FALSE(world().wishes.text_input);
}

TEST_F(UiTest, AFieldSelectsCopiesCutsAndPastes) {
    edit_name("red green blue");
    const auto before = [&](int offset) {
        return across("Name", 0) + Vec2{10 + text_caret({.text = name, .size = 18}, offset).x, 0};
    };
    click(before(6));
    press(MouseButton::Left);
    press_with(Key::LeftControl, Key::C);
    EXPECT_STREQ(ui_requests(world()).copied_text, "green");
    wait(30);
    EXPECT_FALSE(ui_requests(world()).copied_text);

    point(before(3));
    hold(MouseButton::Left);
    point(before(8));
    hold(MouseButton::Left, false);
    press_with(Key::LeftShift, Key::Right);
    press_with(Key::LeftControl, Key::X);
    EXPECT_STREQ(ui_requests(world()).copied_text, " green");
    tick(events_of("\r\nsky", InputKind::Paste));
    EXPECT_STREQ(name, "red sky blue");

    press_with(Key::LeftControl, Key::A);
    type("WWWWWWWWWWWWWWWWWWWWWWWW");
    EXPECT_NEAR(ui_of(world()).state->editing.scroll, measure_text({.text = name, .size = 18}).x - 210, 0.01f);
    name = "é";
    press(Key::Backspace);
    EXPECT_EQ(name.length, 0);
}

TEST_F(UiTest, ShortcutsFollowTheLettersOfTheLayout) {
    const auto shortcut = [&](Key position, char letter) {
        InputEvent down = event_of(position, true);
        down.value.y = letter;
        tick({event_of(Key::LeftControl, true), down, event_of(position, false), event_of(Key::LeftControl, false)});
    };
    edit_name("azerty");
    press(Key::End);
    shortcut(Key::Q, 'a');
    shortcut(Key::X, 'q');
    shortcut(Key::X, '.');
    EXPECT_STREQ(name, "azerty");
    shortcut(Key::I, 'c');
    EXPECT_STREQ(ui_requests(world()).copied_text, "azerty");
}

TEST_F(UiTest, AChatLineTakesTypingWheneverItIsGivenTheFocusAndItsLogFollows) {
    for (const bool pointer_only : {false, true}) {
        restart({}, {});
        std::vector<std::string> lines;
        show([&] {
            const UiScope chat = ui_column(world(), {.pointer_only = pointer_only});
            if (const UiScope log = ui_scroll(world(), "Log", {.height = 60, .justify = UiAlign::End})) {
                for (const std::string& line : lines) ui_label(world(), line.c_str());
            }
            const bool is_sent = ui_text_field(world(), "Say", name).submitted;
            if (is_sent) lines.emplace_back(name.text), clear(name);
            if (is_sent || tick_count(world()) == 0) ui_focus(world());
        });
        const std::vector<std::string> said = {"one", "two", "three", "four"};
        for (const std::string& line : said) type(line.c_str()), press(Key::Enter);
        EXPECT_EQ(lines, said);
        EXPECT_NEAR(at("four").y + rect("four").size.y / 2, 60 - 3, 0.01f);

        point(at("Log"));
        tick({{InputKind::MouseWheel, 0, 0, {0, 9}}});
        wait(30);
        type("five"), press(Key::Enter);
        EXPECT_EQ(scrolled(), 0) << "a reader of old lines is left there";
    }
}

TEST_F(UiTest, AModalTallerThanTheCanvasScrollsByEveryDevice) {
    const auto open = [&] {
        restart({}, {});
        chosen = -1;
        show([&] {
            const UiScope modal = ui_modal(world(), "Tall");
            for (int i = 0; i < 24; ++i) chosen = ui_button(world(), std::to_string(i).c_str()) ? i : chosen;
        });
    };
    open();
    EXPECT_EQ(rect("Tall").size.y, 720);
    point(at("3"));
    tick({{InputKind::MouseWheel, 0, 0, {0, -20}}});
    wait(40);
    EXPECT_NEAR(at("23").y, 720 - 24 - 22, 0.01f);
    click(at("23"));
    EXPECT_EQ(chosen, 23);

    open();
    touch(InputKind::TouchDown, {640, 700});
    touch(InputKind::TouchMove, {640, 680});
    touch(InputKind::TouchMove, {640, 10});
    touch(InputKind::TouchUp);
    wait(5);
    tap(at("23"));
    EXPECT_EQ(chosen, 23);

    for (const Control down : {Control(Key::Down), Control(PadButton::Down)}) {
        open();
        press(down, 23);
        wait(40);
        EXPECT_EQ(focused(), "23");
        EXPECT_LT(at("23").y, 720 - 22);
        press(down, 2);
        EXPECT_THAT(focused(), testing::AnyOf("0", "1")) << "it goes round to the top, not to the first in view";
    }
}

TEST_F(UiTest, TheFocusGoesRoundTheEndsOfALongList) {
    show([&] {
        for (const int i : ui_list(world(), "Rows", 500, {.height = 200})) ui_item(world(), std::to_string(i).c_str());
    });
    press(Key::Up);
    wait(40);
    EXPECT_EQ(focused(), "499");
    press(Key::Down);
    EXPECT_EQ(focused(), "0");
}

TEST_F(UiTest, LongTextLeavesAModalOnTheCanvasAndAListsRowsApart) {
    const std::string word(400, 'W');
    show([&] {
        const UiScope modal = ui_modal(world(), "Wide");
        ui_button(world(), word.c_str(), {.key = "button"});
        ui_toggle(world(), word.c_str(), music, {.key = "toggle"});
        ui_choice(world(), "Choice", quality, {word.c_str(), "Short"});
        if (const UiScope row = ui_row(world())) ui_button(world(), word.c_str()), ui_button(world(), "Last");
        for (const int i : ui_list(world(), "Rows", 2))
            ui_label(world(), word.c_str(), {.key = i ? "second" : "first"});
    });
    for (const char* path : {"Wide", "button", "toggle", "Choice", "Last"})
        EXPECT_LE(absolute(at(path).x - 640) + rect(path).size.x / 2, 640.01f) << path;
    EXPECT_LE(rect("first").size.y, at("second").y - at("first").y);
}

TEST_F(UiTest, APanelOfTextAloneCanBeLeftButNotByTheKeyThatOpensIt) {
    show([&] {
        asks |= key_pressed(*input, Key::Escape);
        if (!asks) return;
        const UiScope panel = ui_panel(world(), "Sign");
        ui_label(world(), "Keep out");
        asks = !ui_back(world());
    });
    press(Key::Escape);
    EXPECT_TRUE(asks);
    press(PadButton::East);
    EXPECT_FALSE(asks);
}

TEST_F(UiTest, NumbersThatAreNotFiniteReachNeitherLayoutNorTheHash) {
    const auto play = [&](float bad) {
        restart({}, {});
        UiTheme theme = make_ui_theme();
        theme.gap = theme.animation_seconds = theme.button.min_height = theme.panel.padding.top = bad;
        set_ui_theme(world(), theme);
        const UiStyle style = {.padding = bad, .min_height = bad, .text_size = bad};
        show([&] {
            const UiScope panel =
                ui_panel(world(), "Panel", {.padding = {4, bad, 4, bad}, .gap = bad, .theme = &theme});
            ui_label(world(), "Label", {.offset = {bad, bad}, .size = bad});
            ui_button(world(), "Styled", {.style = &style});
            ui_slider(world(), "Slider", volume = bad, {.step = bad});
            for (const int i : ui_list(world(), "Rows", 3, {.row_height = bad})) ui_item(world(), "Row", {.key = i});
            clicks += ui_button(world(), "Last");
        });
        click(at("Last"));
        for (const UiNode& node : ui_of(world()).shown) EXPECT_LT(length(node.box.low) + length(node.box.high), 2000);
        return hash_simulation(simulation);
    };
    EXPECT_EQ(play(__builtin_nanf("")), play(-__builtin_nanf("1")));
    play(__builtin_inff());
    EXPECT_EQ(clicks, 3);
}

TEST_F(UiTest, TheHashCoversHowItLooksButNotWhetherThereIsADebugMenu) {
    const auto play = [&](Color text, Color accent, bool has_debug_menu) {
        restart({}, {.has_debug_menu = has_debug_menu});
        set_ui_theme(world(), make_ui_theme({.accent = accent}));
        show([&] { ui_label(world(), "Hello", {.color = text}); });
        return hash_simulation(simulation);
    };
    const uint64_t first = play(rgb(1), rgb(2), true);
    EXPECT_NE(play(rgb(3), rgb(2), true), first);
    EXPECT_NE(play(rgb(1), rgb(3), true), first);
    EXPECT_EQ(play(rgb(1), rgb(2), false), first);
}

TEST_F(UiTest, TheDebugMenuStaysQuickInAVerySlowGame) {
    show([] {});
    set_time_scale(world(), 1 / 64.0f);
    press(Key::F2);
    EXPECT_EQ(time_scale(world()), 0.125f);
    press(Key::Escape);
    EXPECT_EQ(time_scale(world()), 1 / 64.0f);
}

TEST_F(UiTest, APadTypesOnTheScreensKeyboard) {
    show_settings();
    press(PadButton::Up, 2);
    press(PadButton::South);
    EXPECT_EQ(focused(), "Q");
    press(PadButton::South);
    press(PadButton::Right, 2);
    press(PadButton::Down);
    press(PadButton::South, 2);
    press(PadButton::West);
    press(PadButton::LeftShoulder);
    press(PadButton::North);
    press(PadButton::Start);
    EXPECT_STREQ(name, "Q d");
    EXPECT_EQ(submissions, 1);
    EXPECT_EQ(focused(), "Name");
    press(PadButton::South);
    press(PadButton::East);
    EXPECT_FALSE(ui_rect(world(), "Done"));
    EXPECT_EQ(backs, 0);
}

TEST_F(UiTest, TheScreensKeyboardFitsAnUprightCanvas) {
    restart({}, {.canvas_size = {405, 720}});
    edit_name("");
    press(PadButton::South);
    for (const char* key : {"Q", "P", "Done"})
        EXPECT_LT(absolute(at(key).x - 202.5f) + rect(key).size.x / 2, 202) << key;
}

TEST_F(UiTest, ADuplicateIsReportedOnceAndStillWorks) {
    testing::internal::CaptureStderr();
    show([&] {
        const UiScope column = ui_column(world());
        for (int i = 0; i < 3; ++i) chosen = ui_button(world(), "Buy") ? i : chosen;
        for (int i = 0; i < 3; ++i) ui_button(world(), "Sell", {.key = i});
    });
    press(Key::Down, 2);
    press(Key::Enter);
    EXPECT_EQ(testing::internal::GetCapturedStderr().find("Sell"), std::string::npos);
    EXPECT_EQ(ui_of(world()).reported_keys.count, 1);
    EXPECT_EQ(chosen, 2);
}

TEST_F(UiTest, MisuseAndOverflowNameTheWayOut) {
    EXPECT_DEATH(ui_label(world(), "Hello"), "outside `tick`");
    EXPECT_DEATH(show([&] { detail::open_ui_box(world(), {}, "", {}); }), "still open");
    restart({.ui_widgets = 4, .ui_text_kb = 1}, {});
    EXPECT_DEATH(show_settings(), "raise memory.ui_widgets");
    EXPECT_DEATH(show([&] { ui_label(world(), std::string(1024, 'a').c_str()); }), "raise memory.ui_text_kb");
}

TEST_F(UiTest, AMenuAtRestChangesNoByteAndAnimatesWhilePaused) {
    set_paused(world(), true);
    show_settings();
    point(at("Play"));
    const UiMotion& hover = ui_of(world()).shown.nodes[4].hover;
    point(at("Music"));
    EXPECT_NEAR(hover.now, 1 / (60 * 0.12f), 1e-5f);
    wait(40);
    const Clock clock = world().clock;
    const Snapshot before = save();
    tick();
    world().clock.ticks = clock.ticks;
    EXPECT_TRUE(save() == before);
}

TEST_F(UiTest, AnyPlayRepeatsFromASnapshot) {
    const Control controls[] = {Key::Down,        Key::Left,      Key::Tab,        Key::Enter,     Key::Escape,
                                Key::End,         Key::Backspace, Key::F2,         Key::LeftShift, MouseButton::Left,
                                PadButton::South, PadButton::Up,  PadButton::Right};
    std::mt19937 random(6);
    std::vector<Events> play(1500);
    for (Events& events : play) {
        while (random() % 3) {
            const Vec2 point = {static_cast<float>(random() % 900), static_cast<float>(random() % 720)};
            const Control control = controls[random() % std::size(controls)];
            const InputKind kinds[] = {InputKind::MousePosition, InputKind::TouchDown, InputKind::TouchMove,
                                       InputKind::TouchUp};
            const auto what = random() % 12;
            events.push_back(what < 4    ? InputEvent{kinds[what], 0, 0, point}
                             : what == 4 ? events_of("é")[0]
                                         : event_of(control, what < 7));
        }
    }
    show([&] { add_list(), add_settings(); });
    std::vector<uint64_t> hashes;
    const auto game = [&] { return std::tie(music, volume, quality, name, jump, asks); };
    for (size_t i = 0; i < 500; ++i) tick(play[i]);
    const std::tuple<bool, float, int, String<24>, Control, bool> saved_game = game();
    const Snapshot saved = save();
    for (size_t i = 500; i < play.size(); ++i) tick(play[i]), hashes.push_back(hash_simulation(simulation));
    EXPECT_GT(clicks + backs + submissions, 0);
    restore(saved);
    game() = saved_game;
    for (size_t i = 500; i < play.size(); ++i) {
        tick(play[i]);
        ASSERT_EQ(hash_simulation(simulation), hashes[i - 500]) << "at tick " << i;
    }
}

TEST_F(UiTest, TheDebugMenuTakesTheInputAndShowsAGamesEntries) {
    show([&] {
        const UiScope hud = ui_row(world());
        set_paused(world(), false);
        set_time_scale(world(), 1);
        debug_toggle(world(), "Invincible", music);
        debug_slider(world(), "Lives", quality, 0, 9);
        backs += key_released(*input, Key::W);
        clicks += key_pressed(*input, Key::Enter) + key_pressed(*input, Key::Escape) + key_down(*input, Key::W);
    });
    hold(Key::W);
    press(Key::F2);
    press(Key::Enter);
    EXPECT_TRUE(is_paused(world()));
    press(Key::Down), press(Key::Left);
    EXPECT_EQ(time_scale(world()), 0.5f);
    press(Key::Down), hold(Key::Enter);
    EXPECT_TRUE(ui_requests(world()).toggles_hud);
    click(at("Invincible"));
    click(across("Lives", 1));
    EXPECT_TRUE(music);
    EXPECT_EQ(quality, 9);
    hold(Key::W, false);
    press(Key::Escape);
    EXPECT_FALSE(is_debug_menu_open(world()));
    EXPECT_EQ(clicks, 1);
    EXPECT_EQ(backs, 1);

    for (const PadButton button : {PadButton::LeftShoulder, PadButton::RightShoulder, PadButton::LeftTrigger})
        hold(button);
    EXPECT_FALSE(is_debug_menu_open(world()));
    hold(PadButton::RightTrigger);
    EXPECT_TRUE(is_debug_menu_open(world()));

    restart({}, {.has_debug_menu = false});
    press(Key::F2);
    EXPECT_FALSE(is_debug_menu_open(world()));
}

}  // namespace
}  // namespace rondo::test

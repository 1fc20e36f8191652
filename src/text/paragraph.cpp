#include "text/paragraph.h"

#include <SheenBidi/SheenBidi.h>
#include <graphemebreak.h>
#include <hb.h>

#include "base/utf8.h"
#include "text/library_memory.h"

namespace rondo {
namespace {

constexpr uint32_t word_joiner = 0x2060;

// Below these, no character joins the grapheme before it, and none runs from right to left.
constexpr uint32_t first_combining = 0x300;
constexpr uint32_t first_right_to_left = 0x590;

constexpr bool is_line_break(uint32_t code) { return code == '\n' || code == 0x85 || code == 0x2028 || code == 0x2029; }

constexpr bool is_control(uint32_t code) { return (code < ' ' && code != '\t') || (code >= 0x7f && code < 0xa0); }

/// From Arabic through the scripts of India to Mongolian, and Arabic's presentation forms.
constexpr bool may_touch_neighbour(uint32_t code) {
    return (code >= 0x600 && code < 0x1900) || (code >= 0xfb50 && code < 0xfe00) || (code >= 0xfe70 && code < 0xfeff);
}

uint32_t next_code(const char*& text) { return *text & 0x80 ? next_character(text) : *text++; }

/// Returns the highest code.
uint32_t decode(Scratch& scratch, Paragraph& paragraph, int offset) {
    const char* const text = paragraph.desc.text;
    const char* end = text + offset;
    int count = 0;
    for (const char* next = end; *next; end = next, ++count) {
        if (next[0] == '\r' && next[1] == '\n') ++next;
        if (is_line_break(next_code(next))) {
            paragraph.next_offset = static_cast<int>(next - text);
            break;
        }
    }
    paragraph.codes = push_array<uint32_t>(scratch, count);
    paragraph.characters = push_array<Character>(scratch, count + 1);
    uint32_t highest = 0;
    const char* at = text + offset;
    for (int i = 0; i < count; ++i) {
        paragraph.characters[i].offset = static_cast<int>(at - text);
        const uint32_t code = next_code(at);
        // Fonts draw a box for a control character, and some of them would end the paragraph for SheenBidi.
        paragraph.codes[i] = is_control(code) ? word_joiner : code;
        paragraph.has_joins |= may_touch_neighbour(code);
        highest = max(highest, code);
    }
    paragraph.characters[count].offset = static_cast<int>(end - text);
    return highest;
}

SBCodepointSequence sequence_of(const Paragraph& paragraph) {
    return {SBStringEncodingUTF32, paragraph.codes.items, static_cast<SBUInteger>(paragraph.codes.count)};
}

void find_graphemes(Scratch& scratch, Paragraph& paragraph) {
    const Span<char> after = push_array<char>(scratch, paragraph.codes.count);
    set_graphemebreaks_utf32(paragraph.codes.items, after.count, nullptr, after.items);
    for (int i = 1; i < after.count; ++i) paragraph.characters[i].starts_grapheme = after[i - 1] == GRAPHEMEBREAK_BREAK;
}

void find_levels(Paragraph& paragraph) {
    const SBCodepointSequence sequence = sequence_of(paragraph);
    const bool is_automatic = paragraph.desc.direction == TextDirection::Automatic;
    const SBLevel base = is_automatic ? SBLevelDefaultLTR : paragraph.is_right_to_left;
    const SBAlgorithmRef algorithm = SBAlgorithmCreate(&sequence);
    paragraph.levels = SBAlgorithmCreateParagraph(algorithm, 0, sequence.stringLength, base);
    paragraph.is_right_to_left = SBParagraphGetBaseLevel(paragraph.levels) == 1;
    SBAlgorithmRelease(algorithm);
}

/// `find_scripts`, sooner.
void find_script_of_ascii(Paragraph& paragraph) {
    bool has_letter = false;
    for (const uint32_t code : paragraph.codes) has_letter |= (code | 0x20) >= 'a' && (code | 0x20) <= 'z';
    for (Character& character : paragraph.characters)
        character.script = has_letter ? HB_SCRIPT_LATIN : HB_SCRIPT_COMMON;
}

void find_scripts(Paragraph& paragraph) {
    const SBCodepointSequence sequence = sequence_of(paragraph);
    SBScriptLocatorRef locator = SBScriptLocatorCreate();
    SBScriptLocatorLoadCodepoints(locator, &sequence);
    while (SBScriptLocatorMoveNext(locator)) {
        const SBScriptAgent& run = *SBScriptLocatorGetAgent(locator);
        const uint32_t tag = SBScriptGetUnicodeTag(run.script);
        for (SBUInteger i = 0; i < run.length; ++i) paragraph.characters.items[run.offset + i].script = tag;
    }
    SBScriptLocatorRelease(locator);
}

}  // namespace

Paragraph open_paragraph(Scratch& scratch, const ShapingDesc& desc, int offset) {
    Paragraph paragraph = {.desc = desc, .is_right_to_left = desc.direction == TextDirection::RightToLeft};
    const uint32_t highest = decode(scratch, paragraph, offset);
    if (paragraph.codes.count == 0) return paragraph;

    give_memory_to_sheenbidi();
    if (highest >= first_combining) find_graphemes(scratch, paragraph);
    if (highest >= first_right_to_left || paragraph.is_right_to_left) find_levels(paragraph);
    (highest < 0x80 ? find_script_of_ascii : find_scripts)(paragraph);
    for (int i = 0; i < paragraph.codes.count; ++i) {
        paragraph.characters[i].is_tab = paragraph.codes[i] == '\t';
        if (paragraph.characters[i].is_tab) paragraph.codes[i] = ' ';
    }
    if (desc.fonts.count > 1) choose_fonts(desc.fonts, paragraph.codes, paragraph.characters.items);
    return paragraph;
}

void close_paragraph(Paragraph& paragraph) {
    if (paragraph.levels) SBParagraphRelease(paragraph.levels);
    paragraph.levels = nullptr;
}

}  // namespace rondo

// JPEG, by libjpeg-turbo, which unlike stb_image says when it has had to make pixels up.
#include <rondo/defer.h>

#include <csetjmp>
#include <cstdio>

// It needs <cstdio> before it, and <jerror.h> after.
#include <jpeglib.h>
//
#include <jerror.h>

#include "cook/importers/image/decoders.h"

namespace rondo {
namespace {

// Each scan is a pass over the whole picture. Encoders write about ten.
constexpr int max_scans = 1000;
constexpr int exif_marker = JPEG_APP0 + 1;

struct JpegReader {
    jpeg_decompress_struct jpeg = {};
    jpeg_error_mgr errors = {};
    jpeg_progress_mgr progress = {};
    std::jmp_buf way_out = {};
    char message[JMSG_LENGTH_MAX] = {};
    Orientation orientation = {};
};

[[noreturn]] void on_error(jpeg_common_struct* jpeg) {
    JpegReader& reader = *static_cast<JpegReader*>(jpeg->client_data);
    jpeg->err->format_message(jpeg, reader.message);
    std::longjmp(reader.way_out, 1);
}

// Cameras cause these few warnings with pictures that are whole. After the others, pixels are wrong.
void on_message(jpeg_common_struct* jpeg, int level) {
    const int code = jpeg->err->msg_code;
    const bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_NOT_SEQUENTIAL || code == JWRN_JFIF_MAJOR ||
                          code == JWRN_ADOBE_XFORM;
    if (level < 0 && !harmless) on_error(jpeg);
}

void on_progress(jpeg_common_struct* jpeg) {
    JpegReader& reader = *static_cast<JpegReader*>(jpeg->client_data);
    if (reader.jpeg.input_scan_number <= max_scans) return;
    snprintf(reader.message, sizeof reader.message, "it has more than %d scans", max_scans);
    std::longjmp(reader.way_out, 1);
}

/// The value of the orientation tag in the first directory of a TIFF structure, or 0.
uint32_t orientation_tag(Bytes tiff) {
    const bool big_endian = text_of(tiff).starts_with("MM");
    const auto number_at = [&](uint64_t offset, int size) {
        uint32_t number = 0;
        for (int i = 0; i < size && offset + size <= tiff.size; ++i) {
            number = number << 8 | tiff.data[offset + (big_endian ? i : size - 1 - i)];
        }
        return number;
    };
    const uint64_t directory = number_at(4, 4);
    for (uint32_t i = 0; i < number_at(directory, 2); ++i) {
        const uint64_t entry = directory + 2 + 12 * i;
        if (number_at(entry, 2) == 0x112) return number_at(entry + 8, 2);
    }
    return 0;
}

Orientation read_orientation(const jpeg_decompress_struct& jpeg) {
    constexpr std::string_view signature = {"Exif\0\0", 6};
    for (const jpeg_marker_struct* marker = jpeg.marker_list; marker; marker = marker->next) {
        if (!text_of({marker->data, marker->data_length}).starts_with(signature)) continue;
        const uint32_t tag = orientation_tag({marker->data + signature.size(), marker->data_length - signature.size()});
        return {.flip_x = tag == 2 || tag == 3 || tag == 7 || tag == 8,
                .flip_y = tag == 3 || tag == 4 || tag == 6 || tag == 7,
                .transpose = tag >= 5 && tag <= 8};
    }
    return {};
}

// Adobe's programs, which write nearly all such files, store each ink inverted.
void convert_inks(Bitmap& bitmap, bool inverted) {
    const auto paper = [&](int ink) { return inverted ? ink : 255 - ink; };
    for (Color& pixel : bitmap.pixels) {
        const auto light = [&](int ink) { return static_cast<uint8_t>((paper(ink) * paper(pixel.a) + 127) / 255); };
        pixel = {light(pixel.r), light(pixel.g), light(pixel.b)};
    }
}

/// libjpeg leaves by a jump, so nothing here may need destroying.
bool read_jpeg(JpegReader& reader, Bytes source, Bitmap& bitmap) {
    jpeg_decompress_struct& jpeg = reader.jpeg;
    if (setjmp(reader.way_out)) return false;
    jpeg_create_decompress(&jpeg);
    jpeg.progress = &reader.progress;
    jpeg_mem_src(&jpeg, source.data, source.size);
    jpeg_save_markers(&jpeg, exif_marker, 0xffff);
    jpeg_read_header(&jpeg, TRUE);
    check_picture_size(jpeg.image_width, jpeg.image_height);
    reader.orientation = read_orientation(jpeg);

    const bool has_inks = jpeg.out_color_space == JCS_CMYK;
    if (!has_inks) jpeg.out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(&jpeg);
    // It grows by rows, so that a header alone cannot make it fill much memory.
    bitmap.width = static_cast<int>(jpeg.output_width);
    bitmap.pixels.reserve(jpeg.output_width * jpeg.output_height);
    while (jpeg.output_scanline < jpeg.output_height) {
        bitmap.pixels.resize(bitmap.width * ++bitmap.height);
        uint8_t* row = &bitmap.pixels[bitmap.pixels.size() - bitmap.width].r;
        jpeg_read_scanlines(&jpeg, &row, 1);
    }
    if (has_inks) convert_inks(bitmap, jpeg.saw_Adobe_marker);
    jpeg_finish_decompress(&jpeg);
    return true;
}

}  // namespace

bool is_jpeg(Bytes source) { return text_of(source).starts_with("\xff\xd8\xff"); }

Bitmap decode_jpeg_picture(Bytes source) {
    JpegReader reader;
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.jpeg.client_data = &reader;
    reader.errors.error_exit = on_error;
    reader.errors.emit_message = on_message;
    reader.progress.progress_monitor = on_progress;
    RONDO_DEFER(jpeg_destroy_decompress(&reader.jpeg));
    Bitmap bitmap;
    if (read_jpeg(reader, source, bitmap)) {
        turn_upright(bitmap, reader.orientation);
        return bitmap;
    }
    switch (reader.errors.msg_code) {
        case JERR_OUT_OF_MEMORY: throw std::bad_alloc();
        case JERR_IMAGE_TOO_BIG: check_picture_size(reader.jpeg.image_width, reader.jpeg.image_height); break;
        case JERR_BAD_PRECISION:
        case JERR_SOF_UNSUPPORTED: refuse("it is a lossless, hierarchical or 12-bit JPEG; save it as PNG");
        default: break;
    }
    refuse_damaged_picture(reader.message);
}

}  // namespace rondo

#include "ui/theme.h"

static const Theme light = {
    .paper = 0xFBF8F1FF,
    .panel = 0xF4EFE4FF,
    .raised = 0xFFFDF9FF,
    .ink = 0x1F1B16FF,
    .secondary = 0x574F44FF,
    .muted = 0x756C5EFF,
    .rule = 0xDDD4C3FF,
    .grid = 0xECE6D9FF,
    .well = 0xE8E1D2FF,
    .accent = 0xCF3F1CFF,
    .blue = 0x1D6AA5FF,
    .amber = 0xD8930DFF,
    .green = 0x0B7F66FF,
    .amber_text = 0x946200FF,
    .neutral = 0xB9AE99FF,
    .series = {0x1D6AA5FF, 0xD8930DFF, 0x0B7F66FF, 0x8452A8FF, 0xB8487AFF, 0x5F6B76FF},
    .series_text = {0x1D6AA5FF, 0x946200FF, 0x0B7F66FF, 0x8452A8FF, 0xB04070FF, 0x5F6B76FF},
    .change = {0xB4500FFF, 0xE39A55FF, 0xE6DCC8FF, 0x7FB0D6FF, 0x1D6AA5FF},
    .land = 0xF9F5EAFF,
    .sea = 0xDCE7E8FF,
    .river = 0xB9D3DCFF,
    .road = 0xBDB199FF,
};

static const Theme night = {
    .dark = true,
    .paper = 0x191714FF,
    .panel = 0x211E1AFF,
    .raised = 0x2C2823FF,
    .ink = 0xF3EDE1FF,
    .secondary = 0xC5BBAAFF,
    .muted = 0x9C9282FF,
    .rule = 0x403A32FF,
    .grid = 0x2B2722FF,
    .well = 0x141210FF,
    .accent = 0xFF7550FF,
    .blue = 0x62AEE8FF,
    .amber = 0xF0B840FF,
    .green = 0x45C2A0FF,
    .amber_text = 0xF0B840FF,
    .neutral = 0x6B6254FF,
    .series = {0x62AEE8FF, 0xF0B840FF, 0x45C2A0FF, 0xBE96E0FF, 0xEE8CB6FF, 0xA5B2BEFF},
    .series_text = {0x62AEE8FF, 0xF0B840FF, 0x45C2A0FF, 0xBE96E0FF, 0xEE8CB6FF, 0xA5B2BEFF},
    .change = {0xF59A4EFF, 0xA8683AFF, 0x57503FFF, 0x44769EFF, 0x62AEE8FF},
    .land = 0x26221DFF,
    .sea = 0x141D21FF,
    .river = 0x34505CFF,
    .road = 0x5C5445FF,
};

const Theme *theme_of(bool dark) {
    return dark ? &night : &light;
}

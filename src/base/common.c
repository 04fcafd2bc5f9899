#include "base/common.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) {
        fputs("sandtable: out of memory\n", stderr);
        exit(1);
    }
    return memory;
}

static uint64_t stir(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29U);
}

uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size) {
    const unsigned char *next = bytes;
    uint64_t hash = stir(seed + 1, size);
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = stir(hash, word);
    }
    for (word = 0; size > 0; size--) {
        word = word << 8U | next[size - 1];
    }
    return stir(stir(hash, word), 0);
}

uint64_t hash_text(uint64_t seed, const char *text) {
    return hash_bytes(seed, text, strlen(text));
}

uint64_t hash_number(uint64_t seed, double number) {
    return HASH(seed, number);
}

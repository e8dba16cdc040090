#include "blake2b.h"

#include "region.h"

static const uint64_t IV[8] = {0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b,
                               0xa54ff53a5f1d36f1, 0x510e527fade682d1, 0x9b05688c2b3e6c1f,
                               0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};

/* The order of the message words in each round: one hex digit a word, from the left. */
static const uint64_t SIGMA[10] = {0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194,
                                   0x7931dcbe265a40f8, 0x905724afe1bc683d, 0x2c6a0b834d75fe19,
                                   0xc51fed4a0763928b, 0xdb7ec13950f4862a, 0x6fe9b308c2d714a5,
                                   0xa2847615fb9e3cd0};

void blake2b_init(blake2b *state, size_t output_bytes) {
  memcpy(state->chain, IV, sizeof IV);
  state->chain[0] ^= 0x01010000 | output_bytes; /* sequential mode, no key */
  state->length = 0;
}

void blake2b_absorb(blake2b *state, size_t bytes, bool last) {
  memset((unsigned char *)state->message + bytes, 0, BLAKE2B_BLOCK_BYTES - bytes);
  state->length += bytes;
  uint64_t v[16];
  memcpy(v, state->chain, sizeof state->chain);
  memcpy(v + 8, IV, sizeof IV);
  v[12] ^= state->length;
  v[14] ^= last ? UINT64_MAX : 0;

  for (size_t round = 0; round < 12; round++) {
    uint64_t order = SIGMA[round % 10];
    /* Four columns, then four diagonals. */
    for (size_t step = 0; step < 8; step++) {
      const size_t slant = step / 4;
      uint64_t *const a = v + step % 4, *const b = v + 4 + (step + slant) % 4;
      uint64_t *const c = v + 8 + (step + 2 * slant) % 4, *const d =
                                                              v + 12 + (step + 3 * slant) % 4;
      for (int half = 0; half < 2; half++, order <<= 4) {
        *a += *b + state->message[order >> 60];
        *d = rotate_right(*d ^ *a, half ? 16 : 32);
        *c += *d;
        *b = rotate_right(*b ^ *c, half ? 63 : 24);
      }
    }
  }
  for (size_t i = 0; i < 8; i++) {
    state->chain[i] ^= v[i] ^ v[8 + i];
  }
  wipe(v, sizeof v);
}

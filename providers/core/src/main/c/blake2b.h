/* Unkeyed BLAKE2b (RFC 7693). Bouncy Castle's would leave an unwiped copy of every message block,
 * the password among them, on the Java heap. */
#ifndef SALTMILL_BLAKE2B_H
#define SALTMILL_BLAKE2B_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { BLAKE2B_BLOCK_BYTES = 128, BLAKE2B_MAX_OUTPUT_BYTES = 64 };

typedef struct {
  uint64_t chain[8];    /* after the last block, its first bytes are the output */
  uint64_t message[16]; /* the caller puts the next block here */
  uint64_t length;
} blake2b;

void blake2b_init(blake2b *state, size_t output_bytes);

/* Absorbs the first `bytes` of the message block. Only the last block may be short. */
void blake2b_absorb(blake2b *state, size_t bytes, bool last);

static inline uint64_t rotate_right(uint64_t x, unsigned bits) {
  return x >> bits | x << (64 - bits);
}

#endif

/* The walk over a segment, shared by every kernel. A kernel includes this file after defining the
 * compression function G in two halves, so that both are inlined and compiled for its instructions:
 *
 *   uint64_t compress_begin(scratch *, const block *x, const block *y, const block *old)
 *   void compress_finish(scratch *, block *out)
 *
 * Together they write G(x, y), XORed with `old` unless that is NULL. The first half returns word 0
 * of the result. That word picks the next reference block, so the block can be on its way from RAM
 * while the second half runs. Only addresses that Argon2 reads anyway are prefetched. */
#ifndef SALTMILL_FILL_SEGMENT_H
#define SALTMILL_FILL_SEGMENT_H

#include <stdbool.h>
#include <stddef.h>

#include "argon2.h"
#include "region.h"

enum { CACHE_LINE = 64 };

/* The pseudo-random words of Argon2i, 128 at a time (RFC 9106, section 3.4.1.2). */
typedef struct {
  block input, words;
} address_stream;

static inline void prefetch(const block *b) {
#pragma GCC unroll 16
  for (size_t offset = 0; offset < sizeof *b; offset += CACHE_LINE) {
    __builtin_prefetch((const char *)b + offset);
  }
}

static inline block *lane_start(const segment *s, uint32_t lane) {
  return s->memory + (size_t)lane * SLICES * s->length;
}

/* The block that the index-th block of the segment refers to (RFC 9106, section 3.4.2). */
static inline const block *reference(const segment *s, uint32_t index, uint64_t random) {
  const bool first_slice = s->pass == 0 && s->slice == 0;
  const uint32_t lane =
      first_slice || s->lanes == 1 ? s->lane : (uint32_t)(random >> 32) % s->lanes;
  const uint64_t finished = (uint64_t)(s->pass == 0 ? s->slice : SLICES - 1) * s->length;
  const uint64_t candidates = lane == s->lane ? finished + index - 1 : finished - (index == 0);
  const uint64_t j1 = (uint32_t)random;
  const uint64_t from_end = (candidates * ((j1 * j1) >> 32)) >> 32;

  const uint64_t lane_length = (uint64_t)SLICES * s->length;
  const uint64_t oldest = s->pass == 0 ? 0 : (uint64_t)(s->slice + 1) * s->length;
  const uint64_t position = oldest + candidates - 1 - from_end;
  return lane_start(s, lane) + (position >= lane_length ? position - lane_length : position);
}

static __attribute__((noinline)) void refill(address_stream *stream, scratch *work) {
  static const block zero;
  stream->input.word[6]++;
  compress_begin(work, &zero, &stream->input, NULL);
  compress_finish(work, &stream->words);
  compress_begin(work, &zero, &stream->words, NULL);
  compress_finish(work, &stream->words);
}

static inline void fill_segment(const segment *s) {
  const uint32_t first = s->pass == 0 && s->slice == 0 ? 2 : 0;
  const bool independent =
      s->type == ARGON2_I || (s->type == ARGON2_ID && s->pass == 0 && s->slice < SLICES / 2);
  const bool keep_old = s->pass > 0 && s->version == VERSION_13;
  const size_t lane_length = (size_t)SLICES * s->length;
  if (first == s->length) {
    return;
  }

  block *const lane = lane_start(s, s->lane);
  block *current = lane + (size_t)s->slice * s->length + first;
  const block *previous = current == lane ? lane + lane_length - 1 : current - 1;
  scratch work;
  address_stream stream = {
      .input = {{s->pass, s->lane, s->slice, lane_length * s->lanes, s->passes, s->type}}};
  if (independent) {
    refill(&stream, &work);
  }
  const block *next =
      reference(s, first, independent ? stream.words.word[first] : previous->word[0]);

  for (uint32_t index = first; index < s->length; index++, previous = current++) {
    const block *const referenced = next;
    const uint32_t ahead = index + 1;
    if (independent && ahead < s->length) {
      if (ahead % BLOCK_WORDS == 0) {
        refill(&stream, &work);
      }
      next = reference(s, ahead, stream.words.word[ahead % BLOCK_WORDS]);
      prefetch(next);
    }
    const uint64_t word0 = compress_begin(&work, previous, referenced, keep_old ? current : NULL);
    if (!independent && ahead < s->length) {
      next = reference(s, ahead, word0);
      prefetch(next);
    }
    compress_finish(&work, current);
  }
  wipe(&work, sizeof work);
}

#endif

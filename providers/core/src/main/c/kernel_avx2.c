/* Argon2's compression function for AVX2. Only this file is compiled with -mavx2.
 *
 * A block is 8 rows of 4 vectors. One mix is a chain of dependent instructions, so several
 * independent mixes are interleaved to keep the execution units busy. */
#include <immintrin.h>
#include <stddef.h>

#include "argon2.h"

#define INLINE static inline __attribute__((always_inline))
#define EACH(i, count) _Pragma("GCC unroll 8") for (size_t i = 0; i < (count); i++)

enum { ROWS = 8, ROW_VECTORS = 4, ROWS_AT_ONCE = 4 };

typedef __m256i vector;

typedef struct {
  vector state[ROWS][ROW_VECTORS]; /* goes through the permutation */
  vector mask[ROWS][ROW_VECTORS];  /* is XORed with the permuted state to give the result */
} scratch;

/* The four operands of a mix, for four mixes side by side. */
typedef struct {
  vector a, b, c, d;
} quad;

INLINE vector multiply_add(vector x, vector y) {
  const vector product = _mm256_mul_epu32(x, y);
  return _mm256_add_epi64(_mm256_add_epi64(x, y), _mm256_add_epi64(product, product));
}

INLINE vector rotate32(vector x) { return _mm256_shuffle_epi32(x, _MM_SHUFFLE(2, 3, 0, 1)); }

INLINE vector rotate24(vector x) {
  const long long low = 0x0201000706050403, high = 0x0a09080f0e0d0c0b;
  return _mm256_shuffle_epi8(x, _mm256_setr_epi64x(low, high, low, high));
}

INLINE vector rotate16(vector x) {
  const long long low = 0x0100070605040302, high = 0x09080f0e0d0c0b0a;
  return _mm256_shuffle_epi8(x, _mm256_setr_epi64x(low, high, low, high));
}

INLINE vector rotate63(vector x) { return _mm256_srli_epi64(x, 63) ^ _mm256_add_epi64(x, x); }

INLINE void mix(quad *q, size_t count) {
  EACH (i, count) {
    q[i].a = multiply_add(q[i].a, q[i].b);
    q[i].d = rotate32(q[i].d ^ q[i].a);
  }
  EACH (i, count) {
    q[i].c = multiply_add(q[i].c, q[i].d);
    q[i].b = rotate24(q[i].b ^ q[i].c);
  }
  EACH (i, count) {
    q[i].a = multiply_add(q[i].a, q[i].b);
    q[i].d = rotate16(q[i].d ^ q[i].a);
  }
  EACH (i, count) {
    q[i].c = multiply_add(q[i].c, q[i].d);
    q[i].b = rotate63(q[i].b ^ q[i].c);
  }
}

/* A quad is one row. To line up the diagonals, `b` stays put and the others turn around it:
 * `b` is the last result of a mix, so this keeps the slow shuffles off the critical path. */
INLINE void permute_rows(quad *q, size_t count) {
  mix(q, count);
  EACH (i, count) {
    q[i].a = _mm256_permute4x64_epi64(q[i].a, _MM_SHUFFLE(2, 1, 0, 3));
    q[i].c = _mm256_permute4x64_epi64(q[i].c, _MM_SHUFFLE(0, 3, 2, 1));
    q[i].d = _mm256_permute2x128_si256(q[i].d, q[i].d, 1);
  }
  mix(q, count);
  EACH (i, count) {
    q[i].a = _mm256_permute4x64_epi64(q[i].a, _MM_SHUFFLE(0, 3, 2, 1));
    q[i].c = _mm256_permute4x64_epi64(q[i].c, _MM_SHUFFLE(2, 1, 0, 3));
    q[i].d = _mm256_permute2x128_si256(q[i].d, q[i].d, 1);
  }
}

/* In each 128-bit half: the high word of `x`, then the low word of `y`. */
INLINE vector splice(vector x, vector y) { return _mm256_alignr_epi8(y, x, 8); }

/* Permutes the columns under one or two adjacent vectors. A vector spans two columns, one in each
 * half, and two quads hold them. */
INLINE void permute_columns(scratch *work, size_t first, size_t count) {
  quad q[4];
  EACH (i, 2 * count) {
    vector(*const rows)[ROW_VECTORS] = work->state + i % 2;
    const size_t v = first + i / 2;
    q[i] = (quad){rows[0][v], rows[2][v], rows[4][v], rows[6][v]};
  }
  mix(q, 2 * count);
  EACH (i, count) {
    const quad x = q[2 * i], y = q[2 * i + 1];
    q[2 * i] = (quad){x.a, splice(x.b, y.b), y.c, splice(y.d, x.d)};
    q[2 * i + 1] = (quad){y.a, splice(y.b, x.b), x.c, splice(x.d, y.d)};
  }
  mix(q, 2 * count);
  EACH (i, count) {
    const quad x = q[2 * i], y = q[2 * i + 1];
    const vector column[ROWS] = {x.a, y.a, splice(y.b, x.b), splice(x.b, y.b),
                                 y.c, x.c, splice(x.d, y.d), splice(y.d, x.d)};
    EACH (row, ROWS) {
      work->state[row][first + i] = column[row];
    }
  }
}

INLINE vector load(const block *b, size_t row, size_t v) {
  return _mm256_load_si256((const vector *)b + row * ROW_VECTORS + v);
}

INLINE uint64_t compress_begin(scratch *work, const block *x, const block *y, const block *old) {
  EACH (group, ROWS / ROWS_AT_ONCE) {
    quad q[ROWS_AT_ONCE];
    EACH (i, ROWS_AT_ONCE) {
      const size_t row = group * ROWS_AT_ONCE + i;
      vector in[ROW_VECTORS];
      EACH (v, ROW_VECTORS) {
        in[v] = load(x, row, v) ^ load(y, row, v);
        work->mask[row][v] = in[v] ^ (old ? load(old, row, v) : _mm256_setzero_si256());
      }
      q[i] = (quad){in[0], in[1], in[2], in[3]};
    }
    permute_rows(q, ROWS_AT_ONCE);
    EACH (i, ROWS_AT_ONCE) {
      const vector out[ROW_VECTORS] = {q[i].a, q[i].b, q[i].c, q[i].d};
      EACH (v, ROW_VECTORS) {
        work->state[group * ROWS_AT_ONCE + i][v] = out[v];
      }
    }
  }
  permute_columns(work, 0, 1);
  return (uint64_t)(work->state[0][0] ^ work->mask[0][0])[0];
}

INLINE void compress_finish(scratch *work, block *out) {
  permute_columns(work, 1, 1);
  permute_columns(work, 2, 2);
  EACH (row, ROWS) {
    EACH (v, ROW_VECTORS) {
      _mm256_store_si256((vector *)out + row * ROW_VECTORS + v,
                         work->state[row][v] ^ work->mask[row][v]);
    }
  }
}

#include "fill_segment.h"

void fill_segment_avx2(const segment *s) { fill_segment(s); }

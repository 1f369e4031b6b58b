/* The C API. Link qixel::core, and qixel::files for qixel_model_load.
 *
 * The caller owns every buffer, and sizes count elements. No exception leaves a function. Any
 * threads may call at once, also with the same model. Wire 0 is an index's most significant bit. */
#ifndef QIXEL_QIXEL_H
#define QIXEL_QIXEL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */

typedef enum qixel_status {
  QIXEL_OK = 0,
  QIXEL_BAD_INPUT = 1,
  QIXEL_BUFFER_TOO_SMALL = 2, /* The buffer is left as it was. */
  QIXEL_OUT_OF_MEMORY = 3,
  QIXEL_INTERNAL_ERROR = 4
} qixel_status;

const char* qixel_version(void);
/* One line on the calling thread's latest failure, valid until its next one. */
const char* qixel_last_error(void);

/* 8-bit pixels, row by row, channels interleaved: grey (1), grey and alpha (2), RGB (3), RGBA (4).
 */
typedef struct qixel_image {
  int width;
  int height;
  int channels;
  const uint8_t* pixels;
} qixel_image;

/* Fields left zero take their defaults. */
typedef struct qixel_encoding {
  int side;          /* A power of two; 32. */
  int channels;      /* 1 for grey, the default, or 3 for RGB. */
  const char* order; /* "hierarchical", "rows" (the default for amplitudes) or "snake". */
  int patches;       /* 1, 4 or 16, each with a state of its own; 1. */
  const char* kind;  /* "frqi", the default, or "amplitude". */
} qixel_encoding;

/* The qubits of one patch. A picture has patches * 2^qubits amplitudes. */
qixel_status qixel_qubit_count(const qixel_encoding* encoding, int* qubits);

/* Crops and resizes a picture, and writes its amplitudes. An all-black picture has no state in
 * amplitude encoding. */
qixel_status qixel_encode(const qixel_encoding* encoding, const qixel_image* image, double* state,
                          size_t state_capacity);

/* What amplitude encoding divides each patch by, one value a patch. */
qixel_status qixel_norms(const qixel_encoding* encoding, const qixel_image* image, double* norms,
                         size_t norm_capacity);

/* Pads any real vector with zeros to 2^qubits values and normalises it. `qubits` is set even if the
 * state does not fit. `norm` may be null. */
qixel_status qixel_encode_vector(const double* values, size_t length, double* state,
                                 size_t state_capacity, int* qubits, double* norm);

/* Writes side * side * channels values. In amplitude encoding, a patch's brightest is white. */
qixel_status qixel_decode(const qixel_encoding* encoding, const double* state, size_t state_size,
                          uint8_t* pixels, size_t pixel_capacity);

/* The same with the brightness that `qixel_norms` gives. */
qixel_status qixel_decode_with_norms(const qixel_encoding* encoding, const double* state,
                                     size_t state_size, const double* norms, size_t norm_count,
                                     uint8_t* pixels, size_t pixel_capacity);

enum { QIXEL_RY = 0, QIXEL_CNOT = 1, QIXEL_MAX_QUBITS = 26 };

typedef struct qixel_gate {
  uint8_t kind;   /* QIXEL_RY or QIXEL_CNOT. */
  uint8_t wire;   /* The rotated wire, or the control. */
  uint8_t target; /* Of a CNOT. */
  double angle;   /* Of an RY, in radians. */
} qixel_gate;

/* Fields left zero take their defaults. Set at most one of the first three; with none, the depth is
 * 4. Names are spelled as on the command line. */
typedef struct qixel_compile_options {
  int depth;
  int cnots;
  double fidelity;
  const char* effort;
  const char* layout;
  const char* connectivity;
  const char* gates;
  uint64_t seed;
} qixel_compile_options;

typedef struct qixel_circuit_info {
  size_t gate_count;
  int qubits;
  int cnots;
  int two_qubit_depth;
  double fidelity;
  double psnr;                     /* In dB; NaN without an encoding. */
  uint8_t chain[QIXEL_MAX_QUBITS]; /* chain[i] is the wire at place i on a line. */
} qixel_circuit_info;

/* Fits a circuit to one real state. `encoding` is null unless the state is that of a picture or of
 * one of its patches; `options` may be null. If the gates do not fit, `info` is still filled in,
 * and the same call with room for `info->gate_count` succeeds. */
qixel_status qixel_compile(const double* state, size_t state_size, const qixel_encoding* encoding,
                           const qixel_compile_options* options, qixel_gate* gates,
                           size_t gate_capacity, qixel_circuit_info* info);

/* Writes the 2^qubits amplitudes that the gates prepare from |0...0>. */
qixel_status qixel_simulate(int qubits, const qixel_gate* gates, size_t gate_count, double* state,
                            size_t state_capacity);

typedef struct qixel_model qixel_model;

/* Reads a file from `qixel train`. On failure `*model` is null. */
qixel_status qixel_model_load(const char* path, qixel_model** model);
void qixel_model_free(qixel_model* model);

size_t qixel_model_class_count(const qixel_model* model);
/* UTF-8, valid as long as the model; null if there is no such class. */
const char* qixel_model_class_name(const qixel_model* model, size_t index);

/* If a model's training pictures were figures on a plain ground, a picture that is unlike them has
 * its figure found and redrawn to match. 0 turns that off; call it before threads share the model.
 */
void qixel_model_set_matching(qixel_model* model, int enabled);

typedef enum qixel_match {
  QIXEL_UNTOUCHED = 0,
  QIXEL_MATCHED = 1,
  QIXEL_NO_FIGURE = 2
} qixel_match;

/* Writes the pixels that qixel_predict would classify. `seen` describes them, also if they do not
 * fit. `match` may be null. */
qixel_status qixel_model_sees(const qixel_model* model, const qixel_image* image, uint8_t* pixels,
                              size_t pixel_capacity, qixel_image* seen, qixel_match* match);

/* Prepares a picture as the model was trained, and gives its class. `scores`, one for each class,
 * may be null. */
qixel_status qixel_predict(const qixel_model* model, const qixel_image* image, size_t* class_index,
                           double* scores, size_t score_capacity);

/* The same for `count` pictures, with a row of scores for each. An SVM then reads its support
 * vectors once for many pictures, and is many times faster. */
qixel_status qixel_predict_batch(const qixel_model* model, const qixel_image* images, size_t count,
                                 size_t* class_indices, double* scores, size_t score_capacity);

/* The same for a model of vectors or of a table: `count` rows of `length` values, in the units and
 * the column order of its training. */
qixel_status qixel_predict_vectors(const qixel_model* model, const double* values, size_t count,
                                   size_t length, size_t* class_indices, double* scores,
                                   size_t score_capacity);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif

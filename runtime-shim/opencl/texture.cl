// Textures and surfaces, sampled from ordinary memory with the fixed-point arithmetic of NVIDIA's
// texture units. src/runtime_api/textures/descriptor.cpp is the host's side.

//@ cuport_texture_t CUPORT_WRAP CUPORT_CLAMP CUPORT_MIRROR CUPORT_BORDER
enum { CUPORT_WRAP, CUPORT_CLAMP, CUPORT_MIRROR, CUPORT_BORDER };

// What a texture or surface object points to.
typedef struct {
  uint4 border; // in the channels' own format
  int4 size;    // in texels; layers and faces count as depth
  int4 addressMode;
  ulong texels, pitch, slicePitch;
  uint channels, channelSize;
  uint isFloat, isSigned;
  uint readsNormalized, filters, takesNormalized;
  // 16 * channels + channelSize if texels are returned as they are stored, else 0. The second is 0
  // too, unless the pitch has 32 bits, coordinates are clamped and count texels, and nothing but one
  // float is filtered.
  uint storedFormat, plainFormat;
  uint unused;
} cuport_texture_t;

//@ cuport_texel_in_row
// Four channels as they are stored, widened to 32 bits.
uint4 cuport_texel_in_row(ulong row, uint x, uint channels, uint channelSize, bool isSigned) {
#define CUPORT_LOAD(T)                                                                             \
  (channels == 1   ? (uint4)(((const __global T *)row)[x], 0, 0, 0)                                \
   : channels == 2 ? (uint4)(convert_uint2(((const __global T##2 *)row)[x]), 0, 0)                 \
                   : convert_uint4(((const __global T##4 *)row)[x]))
  if (channelSize == 4)
    return CUPORT_LOAD(uint);
  if (channelSize == 2)
    return isSigned ? CUPORT_LOAD(short) : CUPORT_LOAD(ushort);
  return isSigned ? CUPORT_LOAD(char) : CUPORT_LOAD(uchar);
#undef CUPORT_LOAD
}

//@ cuport_texel cuport_texel_value
// An index of -1 means the border.
uint4 cuport_texel(const __global cuport_texture_t *texture, int x, int y, int z) {
  if ((x | y | z) < 0)
    return texture->border;
  return cuport_texel_in_row(texture->texels + y * texture->pitch + z * texture->slicePitch, x,
                             texture->channels, texture->channelSize, texture->isSigned);
}

// The bits that a fetch returns for those channels.
uint4 cuport_texel_value(const __global cuport_texture_t *texture, uint4 stored) {
  if (texture->channelSize == 4)
    return stored;
  if (texture->isFloat) {
    ushort4 halves = convert_ushort4(stored);
    return as_uint4(vload_half4(0, (const half *)&halves));
  }
  if (!texture->readsNormalized)
    return stored;
  float largest = (1 << (8 * texture->channelSize - texture->isSigned)) - 1;
  return as_uint4(fmax(convert_float4(as_int4(stored)) / largest, -1.0f));
}

//@ cuport_texture_fetch
__attribute__((noinline, pure))
uint4 cuport_texture_fetch_converted(const __global cuport_texture_t *texture, int x) {
  if (!texture || (uint)x >= (uint)texture->size.x)
    return 0;
  return cuport_texel_value(texture, cuport_texel(texture, x, 0, 0));
}

// `format` is a constant: the one that the caller's type suggests. Then a fetch is just a load.
uint4 cuport_texture_fetch(ulong object, int x, uint format) {
  const __global cuport_texture_t *texture = (const __global cuport_texture_t *)object;
  ulong texels = 0;
  uint count = 0, stored = 0;
#ifdef CUPORT_PTX
  // With no branch around these, the compiler takes them and their test out of a loop.
  asm("{ .reg .pred p; setp.ne.u64 p, %3, 0; @p ld.global.nc.u64 %0, [%3 + %4];"
      "  @p ld.global.nc.u32 %1, [%3 + %5]; @p ld.global.nc.u32 %2, [%3 + %6]; }"
      : "+l"(texels), "+r"(count), "+r"(stored)
      : "l"(object), "n"(__builtin_offsetof(cuport_texture_t, texels)),
        "n"(__builtin_offsetof(cuport_texture_t, size)),
        "n"(__builtin_offsetof(cuport_texture_t, storedFormat)));
#else
  if (texture)
    texels = texture->texels, count = texture->size.x, stored = texture->storedFormat;
#endif
  if (stored != format)
    return cuport_texture_fetch_converted(texture, x);
  return (uint)x < count ? cuport_texel_in_row(texels, x, format / 16, format % 16, false) : 0;
}

//@ cuport_texture_axis cuport_axis_t
// The texels on either side of a coordinate, and the second one's weight out of 256.
typedef struct {
  int low, high, weight;
} cuport_axis_t;

// `index` is less than one size outside the texture, or two if it is mirrored.
int cuport_texture_index(int index, int size, int mode) {
  if ((uint)index < (uint)size)
    return index;
  if (mode == CUPORT_BORDER)
    return -1;
  if (mode == CUPORT_WRAP)
    return index < 0 ? index + size : index - size;
  return clamp(mode == CUPORT_MIRROR && index > 0 ? 2 * size - 1 - index : index, 0, size - 1);
}

cuport_axis_t cuport_texture_axis(float at, int size, int mode, bool isNormalized, bool filters) {
  at = fabs(at) >= FLT_MIN ? at : 0; // also for NaN
  int position;                      // in 512ths of a texel
  if (isNormalized) {
    int bits = max(21, 40 - (int)clz(size - 1));
    float scale = 1 << bits;
    if (mode == CUPORT_WRAP || mode == CUPORT_MIRROR)
      at = fabs(at) < 0x1p24f ? at - 2 * trunc(at / 2) : 0;
    int fixed = convert_int_rtn(clamp(at, -2.0f, 2.0f) * scale);
    if (mode == CUPORT_WRAP || mode == CUPORT_MIRROR)
      fixed &= (mode == CUPORT_WRAP ? 1 << bits : 2 << bits) - 1;
    position = (long)fixed * size >> (bits - 9);
  } else {
    position = convert_int_rtn(clamp(at, -1.0f, size + 1.0f) * 512);
  }
  position = filters ? ((position + 1) >> 1) - 128 : position >> 9 << 8;
  cuport_axis_t axis = {cuport_texture_index(position >> 8, size, mode),
                        cuport_texture_index((position >> 8) + 1, size, mode), position & 255};
  if (mode == CUPORT_CLAMP && axis.low == axis.high)
    axis.weight = 0;
  return axis;
}

//@ cuport_texel_widened cuport_texel_steps
// Filters and gathers work on floats, or on integers stretched to 16 bits.
float cuport_texel_steps(const __global cuport_texture_t *texture) {
  return texture->isSigned ? 32767 : 65535;
}

float4 cuport_texel_widened(const __global cuport_texture_t *texture, int x, int y, int z) {
  uint4 stored = cuport_texel(texture, x, y, z);
  if (texture->isFloat)
    return as_float4(cuport_texel_value(texture, stored));
  float stretch = texture->channelSize == 2 ? 1 : texture->isSigned ? 32767.0f / 127 : 257;
  return rint(convert_float4(as_int4(stored)) * stretch);
}

//@ cuport_texture_sample cuport_texture_shares cuport_texture_blend_floats
// A texel with no weight adds nothing, even if it is infinite.
float4 cuport_texture_add(float4 sum, const __global cuport_texture_t *texture, int x, int y, int z,
                          int weight) {
  return weight ? fma(cuport_texel_widened(texture, x, y, z), weight * (1.0f / 256), sum) : sum;
}

// Shares out `weight` among four texels of a slice, so that the shares are whole and add up.
int4 cuport_texture_shares(cuport_axis_t x, cuport_axis_t y, int weight) {
  int right = (x.weight * weight + 128) >> 8, left = weight - right;
  int lowLeft = (left * (256 - y.weight) + 128) >> 8, highRight = (right * y.weight + 128) >> 8;
  return (int4)(lowLeft, right - highRight, left - lowLeft, highRight);
}

// The commonest format has no branch between its loads, so they overlap.
float cuport_texture_blend_floats(float sum, ulong slice, ulong pitch, cuport_axis_t x,
                                  cuport_axis_t y, int4 shares) {
  const __global float *low = (const __global float *)(slice + y.low * pitch);
  const __global float *high = (const __global float *)(slice + y.high * pitch);
  float4 texels = (float4)(low[x.low], low[x.high], high[x.low], high[x.high]);
  float4 values = select((float4)-0.0f, texels, shares != 0);
  float4 weights = convert_float4(shares) * (1.0f / 256);
  sum = fma(values.y, weights.y, fma(values.x, weights.x, sum));
  return fma(values.w, weights.w, fma(values.z, weights.z, sum));
}

float4 cuport_texture_blend(float4 sum, const __global cuport_texture_t *texture, cuport_axis_t x,
                            cuport_axis_t y, int z, int weight) {
  int4 shares = cuport_texture_shares(x, y, weight);
  if (texture->channelSize == 4 && texture->channels == 1 &&
      (x.low | x.high | y.low | y.high | z) >= 0) {
    ulong slice = texture->texels + z * texture->slicePitch;
    return (float4)(cuport_texture_blend_floats(sum.x, slice, texture->pitch, x, y, shares), 0, 0, 0);
  }
  sum = cuport_texture_add(sum, texture, x.low, y.low, z, shares.x);
  sum = cuport_texture_add(sum, texture, x.high, y.low, z, shares.y);
  sum = cuport_texture_add(sum, texture, x.low, y.high, z, shares.z);
  return cuport_texture_add(sum, texture, x.high, y.high, z, shares.w);
}

// Inlined at every fetch of an unrolled loop, this would take a driver half a minute to compile.
#ifdef CUPORT_RUSTICL
__attribute__((__noinline__)) // The shim has all else inlined there, and redefines the usual word.
#endif
__attribute__((noinline, pure))
uint4 cuport_texture_sample(const __global cuport_texture_t *texture, float u, float v,
                            cuport_axis_t z, bool isNormalized) {
  bool filters = texture->filters;
  int4 size = texture->size, mode = texture->addressMode;
  cuport_axis_t x = cuport_texture_axis(u, size.x, mode.x, isNormalized, filters);
  cuport_axis_t y = cuport_texture_axis(v, size.y, mode.y, isNormalized, filters);
  if (!filters)
    return cuport_texel_value(texture, cuport_texel(texture, x.low, y.low, z.low));

  float4 sum = cuport_texture_blend(-0.0f, texture, x, y, z.low, 256 - z.weight);
  if (z.weight)
    sum = cuport_texture_blend(sum, texture, x, y, z.high, z.weight);
  if (texture->isFloat)
    return as_uint4(sum);
  return as_uint4(fmax(floor(sum + 0.5f) / cuport_texel_steps(texture), -1.0f));
}

//@ cuport_texture_2d
// A coordinate of a plain texture in 256ths of a texel, from the middle of the first.
int cuport_texture_position(float at, int size, bool filters) {
  int fixed = convert_int(fmin(fmax(at, 0.5f), size - 0.5f) * 512);
  return (fixed - (filters ? 255 : 0)) >> 1 & (filters ? -1 : -256);
}

uint4 cuport_texture_2d(ulong object, float x, float y, int layer, uint format) {
  const __global cuport_texture_t *texture = (const __global cuport_texture_t *)object;
  cuport_axis_t slice = {min((uint)layer, texture->size.z - 1u), 0, 0};
  // Worked out before any branch, so that neighbouring fetches share what they can.
  int u = cuport_texture_position(x, texture->size.x, texture->filters);
  int v = cuport_texture_position(y, texture->size.y, texture->filters);
  ulong pitch = (uint)texture->pitch;
  ulong texel = texture->texels + slice.low * texture->slicePitch + (uint)(v >> 8) * pitch +
                (ulong)(uint)(u >> 8) * (format / 16 * (format % 16));
  if (texture->plainFormat != format)
    return cuport_texture_sample(texture, x, y, slice, texture->takesNormalized);
  if (format != 16 + sizeof(float) || ((u | v) & 255) == 0)
    return cuport_texel_in_row(texel, 0, format / 16, format % 16, false);

  cuport_axis_t across = {0, (u & 255) != 0, u & 255}, down = {0, (v & 255) != 0, v & 255};
  float sum = cuport_texture_blend_floats(-0.0f, texel, pitch, across, down,
                                          cuport_texture_shares(across, down, 256));
  return (uint4)(as_uint(sum), 0, 0, 0);
}

//@ cuport_texture_3d
uint4 cuport_texture_3d(ulong object, float x, float y, float z) {
  const __global cuport_texture_t *texture = (const __global cuport_texture_t *)object;
  cuport_axis_t slices = cuport_texture_axis(z, texture->size.z, texture->addressMode.z,
                                             texture->takesNormalized, texture->filters);
  return cuport_texture_sample(texture, x, y, slices, texture->takesNormalized);
}

//@ cuport_texture_cube
// The longest component of the direction picks the face.
uint4 cuport_texture_cube(ulong object, float x, float y, float z, int layer) {
  const __global cuport_texture_t *texture = (const __global cuport_texture_t *)object;
  float longest = fmax(fabs(x), fmax(fabs(y), fabs(z)));
  int face = fabs(z) == longest ? 4 + (z < 0) : fabs(y) == longest ? 2 + (y < 0) : x < 0;
  float s = face == 0 ? -z : face == 1 ? z : face == 5 ? -x : x;
  float t = face == 2 ? z : face == 3 ? -z : -y;
  longest = fmax(longest, FLT_MIN);
  cuport_axis_t slice = {6 * min((uint)layer, texture->size.z / 6 - 1u) + face, 0, 0};
  return cuport_texture_sample(texture, (s / longest + 1) / 2, (t / longest + 1) / 2, slice, true);
}

//@ cuport_texture_gather
uint cuport_texture_channel(const __global cuport_texture_t *texture, int x, int y, int channel) {
  uint4 value = cuport_texel_value(texture, cuport_texel(texture, x, y, 0));
  if (texture->readsNormalized)
    value = as_uint4(fmax(cuport_texel_widened(texture, x, y, 0) / cuport_texel_steps(texture), -1.0f));
  return channel == 0 ? value.x : channel == 1 ? value.y : channel == 2 ? value.z : value.w;
}

// One channel of the four texels that a filter would blend.
uint4 cuport_texture_gather(ulong object, float u, float v, int channel) {
  const __global cuport_texture_t *texture = (const __global cuport_texture_t *)object;
  int4 size = texture->size, mode = texture->addressMode;
  cuport_axis_t x = cuport_texture_axis(u, size.x, mode.x, texture->takesNormalized, true);
  cuport_axis_t y = cuport_texture_axis(v, size.y, mode.y, texture->takesNormalized, true);
  return (uint4)(cuport_texture_channel(texture, x.low, y.high, channel),
                 cuport_texture_channel(texture, x.high, y.high, channel),
                 cuport_texture_channel(texture, x.high, y.low, channel),
                 cuport_texture_channel(texture, x.low, y.low, channel));
}

//@ cuport_surface_at
// `x` counts bytes. `mode` is a cudaSurfaceBoundaryMode: 0 ignores, 1 clamps and 2 fails.
__global void *cuport_surface_at(__global cuport_state_t *state, ulong object, int x, int y, int z,
                                 int size, int mode) {
  const __global cuport_texture_t *surface = (const __global cuport_texture_t *)object;
  int3 wanted = (int3)(x, y, z), last = surface->size.xyz - 1;
  last.x = surface->size.x * surface->channels * surface->channelSize - size;
  int3 at = max(min(wanted, last), 0);
  if (last.x < 0 || (mode != 1 && any(at != wanted))) {
    if (mode == 2)
      cuport_fail(state, "a surface access is out of bounds");
    return 0;
  }
  return (__global void *)(surface->texels + at.z * surface->slicePitch + at.y * surface->pitch + at.x);
}

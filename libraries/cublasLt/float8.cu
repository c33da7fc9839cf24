// The tile passes through shared memory, so that each warp scales and stores whole columns.
#include "float8.h"

#include "scales.h"

#include "libraries/cublas/chunks.h"
#include "libraries/cublas/elements.h"
#include "libraries/cublas/warpgroups.h"

namespace cuport::blas {

/// A lane's share of a column; and the floats from one column to the next, which spreads the banks.
constexpr int run = warpgroupTile.rows / 32, pitch = warpgroupTile.rows + 4;

__device__ __forceinline__ void storeRun(cudaDataType type, void *d, Index index, float4 x) {
  const float2 low = {x.x, x.y}, high = {x.z, x.w};
  if (type == CUDA_R_32F) {
    static_cast<float4 *>(d)[index / run] = x;
  } else if (type == CUDA_R_16F) {
    const __half2_raw first = __float22half2_rn(low), second = __float22half2_rn(high);
    static_cast<ushort4 *>(d)[index / run] = {first.x, first.y, second.x, second.y};
  } else if (type == CUDA_R_16BF) {
    const __nv_bfloat162_raw first = __float22bfloat162_rn(low),
                             second = __float22bfloat162_rn(high);
    static_cast<ushort4 *>(d)[index / run] = {first.x, first.y, second.x, second.y};
  } else {
    static_cast<unsigned *>(d)[index / run] =
        type == CUDA_R_8F_E4M3 ? __nv_fp8x4_e4m3(x).__x : __nv_fp8x4_e5m2(x).__x;
  }
}

template <class InA, class InB>
__global__ void multiplyAndScale(Tiling<float> tiling, Plan<float> plan, Layout result,
                                 Layout biases, const void *alphaAt, const void *a, const void *b,
                                 const void *betaAt, const void *c, void *d, const void *bias,
                                 const float *scaleA, const float *scaleB, const float *scaleC,
                                 const float *scaleD, float *largest) {
  __shared__ __align__(128) char room[ringRoom];
  const Tile<float> tile = tileOf(tiling, alphaAt, warpgroupTile.rows, warpgroupTile.columns);
  float sums[sumsPerThread] = {};
  sumInWarpgroups<InA, InB, true, true>(sums, tile, plan, a, b, room);

  const float alpha = tile.alpha * (scaleAt(scaleA) * scaleAt(scaleB));
  const float beta = valueOf(plan.beta, betaAt) * scaleAt(scaleC), scale = scaleAt(scaleD);
  float *turned = reinterpret_cast<float *>(room);
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
#pragma unroll
  for (int i = 0; i < sumsPerThread; i++)
    turned[(i / 4 * 8 + lane % 4 * 2 + i % 2) * pitch + warp * 16 + i / 2 % 2 * 8 + lane / 4] =
        sums[i];
  __syncthreads();

  const Index row = tile.row + lane * run;
  if (row >= plan.rows)
    return;
  float added[run] = {}, seen = 0;
#pragma unroll
  for (int i = 0; i < run; i++)
    if (bias)
      added[i] = loadAs<float>(biases.type, bias, biases.start(tile.batch) + row + i);
  const int columns = least<Index>(plan.columns - tile.column, warpgroupTile.columns);
  const Index cFirst = plan.c.start(tile.batch) + plan.c.at(row, tile.column);
  const Index dFirst = result.start(tile.batch) + result.at(row, tile.column);
#pragma unroll 4
  for (int column = warp; column < columns; column += threads / 32) {
    float x[run];
    copyRun<run>(x, turned + column * pitch + lane * run);
#pragma unroll
    for (int i = 0; i < run; i++)
      x[i] = alpha * x[i] + added[i];
    if (beta != 0) {
#pragma unroll
      for (int i = 0; i < run; i++)
        x[i] += beta * loadAs<float>(plan.c.type, c, cFirst + plan.c.at(i, column));
    }
#pragma unroll
    for (int i = 0; i < run; i++)
      seen = fmaxf(seen, fabsf(x[i]));
    storeRun(result.type, d, dFirst + column * result.columnStep,
             {x[0] * scale, x[1] * scale, x[2] * scale, x[3] * scale});
  }
  noteLargest(largest, seen);
}

bool suitsFloat8Cores(const Device &device, const Product<float> &product, const Matrix &d) {
  return device.ptx == 90 && product.depth > 0 && product.depth < INT_MAX / 2 &&
         (product.a.type == CUDA_R_8F_E4M3 || product.b.type == CUDA_R_8F_E4M3) &&
         isInChunks(product.a.transposed(), product.depth) &&
         isInChunks(product.b, product.depth) && isInChunks(d, product.extent.rows);
}

void multiplyFloat8s(const Call &call, const Product<float> &product, const Matrix &d,
                     const Matrix &bias, const MatmulSettings &settings) {
  auto kernel = multiplyAndScale<__nv_fp8_e4m3, __nv_fp8_e4m3>;
  if (product.a.type == CUDA_R_8F_E5M2)
    kernel = multiplyAndScale<__nv_fp8_e5m2, __nv_fp8_e4m3>;
  if (product.b.type == CUDA_R_8F_E5M2)
    kernel = multiplyAndScale<__nv_fp8_e4m3, __nv_fp8_e5m2>;
  const Tiling<float> tiling = tilingOf(product, warpgroupTile);
  enqueue(call, kernel, product.extent.batches * tiling.down * tiling.across, threads, tiling,
          planOf(product), d, bias, product.alpha.at, product.a.pointer, product.b.pointer,
          product.beta.at, product.c.pointer, d.pointer, bias.pointer, settings.scaleA,
          settings.scaleB, settings.scaleC, settings.scaleD, settings.largest);
}

} // namespace cuport::blas

// What driver_api.cpp loads.
struct Step {
  char sign;
  double size;
};

static __constant__ int bias = 3;

extern "C" __global__ void affine(int *data, char scale, Step step) {
  data[threadIdx.x] = data[threadIdx.x] * scale + step.sign * step.size + bias;
}

extern "C" __global__ void sample(float *out, cudaTextureObject_t texture) {
  out[threadIdx.x] = tex2D<float>(texture, threadIdx.x + 0.5f, 1.5f);
}

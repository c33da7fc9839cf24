// The marks that a port's build reads in a .cl file.

//@ CUPORT_VARIABLE
// Marks a parameter that the shim fills in, with the host's variable of the same name.
#define CUPORT_VARIABLE

//@ CUPORT_INSTANCE
// Lets host code launch a kernel as an instance of a template.
#define CUPORT_INSTANCE(kernel, instance)

//@ CUPORT_OPAQUE
// Says that a pointer to this struct may point to anything.
#define CUPORT_OPAQUE(type)

//@ CUPORT_COPY CUPORT_FOLDED CUPORT_LAYOUT
// These fail the build if the kernels change something of which there is a copy elsewhere.
#ifdef __clang__
#define CUPORT_SAME(name, holds, copy) _Static_assert(__builtin_constant_p(holds) ? (holds) : 1, \
  name " has changed, but " copy ". Change that too, and then this check");
#else
#define CUPORT_SAME(name, holds, copy)
#endif
#define CUPORT_COPY(name, value) CUPORT_SAME(#name, (name) == (value), "host code has a copy")
#define CUPORT_FOLDED(name, value) CUPORT_SAME(#name, (name) == (value), "its value is folded in")
#define CUPORT_LAYOUT(type, bytes, alignment, nameOnHost) \
  CUPORT_SAME(#type, sizeof(type) == (bytes), "host code has a copy")

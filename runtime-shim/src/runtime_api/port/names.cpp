// The errors and events of <cuport/port.h>.
#include <cuport/api/core.h>
#include <cuport/api/streams.h>
#include <cuport/port.h>

namespace cuport {

Status getError() { return cudaGetLastError(); }
Status peekError() { return cudaPeekAtLastError(); }
const char *errorName(Status status) { return cudaGetErrorName(status); }
const char *errorString(Status status) { return cudaGetErrorString(status); }

Status createEvent(Event *event, unsigned flags) { return cudaEventCreateWithFlags(event, flags); }
Status releaseEvent(Event event) { return cudaEventDestroy(event); }
Status enqueueMarker(Event event, Queue queue) { return cudaEventRecord(event, queue); }
Status waitForEvent(Event event) { return cudaEventSynchronize(event); }
Status queryEvent(Event event) { return cudaEventQuery(event); }
Status elapsedTime(float *milliseconds, Event start, Event end) {
  return cudaEventElapsedTime(milliseconds, start, end);
}

} // namespace cuport

/* A step does one thing to each of `count` items: in a loop on a processor, and with a thread for
   each on a GPU. So it may write to no static, and all its arguments are 64 bits wide. */
#pragma once

#include "kernel.h"
#include "search.h"

typedef int64_t Index;

#ifdef __NVPTX__
#define STEP EXPORTED __attribute__((nvptx_kernel)) void
#define THREAD                                                                                     \
    ((Index)__nvvm_read_ptx_sreg_ctaid_x() * __nvvm_read_ptx_sreg_ntid_x() +                       \
     __nvvm_read_ptx_sreg_tid_x())
#define EACH(item) for (Index item = THREAD; item < count; item = count)
#else
#define STEP EXPORTED void
#define EACH(item) for (Index item = 0; item < count; item++)
#endif

/* Lists of different lengths lie end to end, and `ends` says where each stops. */
static inline Index start_of(const Index *ends, Index list) { return list ? ends[list - 1] : 0; }

package operator

import (
	"context"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// releaseMemoryWhenIdle returns free heap memory to the operating system after a burst of reconciles, until ctx is canceled.
// In steady state the operator allocates so little that the garbage collector would not run for minutes.
func releaseMemoryWhenIdle(ctx context.Context) {
	const (
		maxIdleBytesPerTick = 128 << 10
		minBytesPerRelease  = 4 << 20
	)
	samples := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	var bytesAtLastTick, bytesAtLastRelease uint64
	for ticks := time.Tick(time.Second / 2); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		metrics.Read(samples)
		allocatedBytes := samples[0].Value.Uint64()
		if allocatedBytes-bytesAtLastTick < maxIdleBytesPerTick && allocatedBytes-bytesAtLastRelease > minBytesPerRelease {
			runtime.GC() // A sync.Pool is emptied only by the second collection.
			debug.FreeOSMemory()
			bytesAtLastRelease = allocatedBytes
		}
		bytesAtLastTick = allocatedBytes
	}
}

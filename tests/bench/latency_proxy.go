package main

import (
	"context"
	"net"
	"slices"
	"time"
)

// startLatencyProxy forwards a loopback port to upstreamAddress until ctx is done, and adds latency to each round trip.
// It returns the listen address.
func startLatencyProxy(ctx context.Context, upstreamAddress string, latency time.Duration) (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	go func() {
		for {
			clientConn, err := listener.Accept()
			if err != nil {
				return
			}
			upstreamConn, err := net.Dial("tcp", upstreamAddress)
			if err != nil {
				_ = clientConn.Close()
				continue
			}
			go copyWithDelay(clientConn, upstreamConn, latency/2)
			go copyWithDelay(upstreamConn, clientConn, latency/2)
		}
	}()
	return listener.Addr().String(), nil
}

// copyWithDelay keeps reading from source while earlier bytes are queued, so that delay does not limit throughput.
func copyWithDelay(source, destination net.Conn, delay time.Duration) {
	type packet struct {
		deliveryTime time.Time
		data         []byte
	}
	queue := make(chan packet, 4096)
	go func() {
		defer destination.Close()
		for queuedPacket := range queue {
			<-time.After(time.Until(queuedPacket.deliveryTime))
			_, _ = destination.Write(queuedPacket.data) // The read in the opposite direction detects a closed connection.
		}
	}()
	defer close(queue)
	for buffer := make([]byte, 64<<10); ; {
		byteCount, err := source.Read(buffer)
		if err != nil {
			return
		}
		queue <- packet{deliveryTime: time.Now().Add(delay), data: slices.Clone(buffer[:byteCount])}
	}
}

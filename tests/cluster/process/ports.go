package process

import "net"

// FindFreePorts returns count distinct unused loopback ports.
func FindFreePorts(count int) ([]int, error) {
	ports := make([]int, count)
	for i := range ports {
		listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
		if err != nil {
			return nil, err
		}
		defer listener.Close() // Stays open until return, so that no port is allocated twice.
		ports[i] = listener.Addr().(*net.TCPAddr).Port
	}
	return ports, nil
}

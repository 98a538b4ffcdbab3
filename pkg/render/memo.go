package render

import "reflect"

// memo caches the result of the last call of a pure function.
type memo[K, V any] struct {
	key   *K
	value V
	err   error
}

// getOrCompute calls compute unless key is deeply equal to the previous key. It retains key.
func (m *memo[K, V]) getOrCompute(key K, compute func() (V, error)) (V, error) {
	if m.key == nil || !reflect.DeepEqual(*m.key, key) {
		m.key = &key
		m.value, m.err = compute()
	}
	return m.value, m.err
}

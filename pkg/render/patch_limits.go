package render

import (
	"bytes"
	"encoding/json/jsontext"
	"fmt"
)

// The limits on one component's patches, which bound the operator's CPU time and memory. docs/configuration.md states them.
const (
	// maxPatchDocuments is four times the maximum length of the patches field.
	maxPatchDocuments = 256
	// maxProcessedBytes limits the sum of the sizes of each document and each object that it matches.
	maxProcessedBytes = 16 << 20
	// maxGrowthBytes limits the size that patches add to the objects.
	maxGrowthBytes = 512 << 10
	// maxCopiedBytes limits the copy operations of one document, each of which can double the size of the object.
	maxCopiedBytes = 64 << 10
	// maxNestingDepth limits documents, paths and results, because the JSON patch library parses each level again.
	maxNestingDepth = 64
	// maxListLength limits both inputs of a strategic merge, whose cost is quadratic in the length of a list.
	maxListLength = 256
)

// patchUsage accumulates the cost of one component's patches.
type patchUsage struct{ documentCount, processedBytes, growthBytes int }

func (u *patchUsage) addDocuments(count int) error {
	if u.documentCount += count; u.documentCount > maxPatchDocuments {
		return fmt.Errorf("the patches exceed the limit of %d documents in total; merge those that have the same target", maxPatchDocuments)
	}
	return nil
}

func (u *patchUsage) addProcessedBytes(size int) error {
	if u.processedBytes += size; u.processedBytes > maxProcessedBytes {
		return fmt.Errorf("the patches exceed the limit of %d MiB of processed JSON; use fewer documents or narrower targets",
			maxProcessedBytes>>20)
	}
	return nil
}

func (u *patchUsage) addGrowth(size int) error {
	if u.growthBytes += size; u.growthBytes > maxGrowthBytes {
		return fmt.Errorf("the patches exceed the limit of %d KiB added to the component's objects", maxGrowthBytes>>10)
	}
	return nil
}

// measureJSON returns the nesting depth and the length of the longest list in data, which is valid JSON.
func measureJSON(data []byte) (depth int, listLength int64) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true))
	for {
		if _, err := decoder.ReadToken(); err != nil {
			return depth, listLength
		}
		depth = max(depth, decoder.StackDepth())
		if kind, length := decoder.StackIndex(decoder.StackDepth()); kind == jsontext.KindBeginArray {
			listLength = max(listLength, length)
		}
	}
}

func checkNestingDepth(data []byte) error {
	if depth, _ := measureJSON(data); depth > maxNestingDepth {
		return fmt.Errorf("the nesting depth %d exceeds the limit of %d", depth, maxNestingDepth)
	}
	return nil
}

func checkListLength(data []byte) error {
	if _, length := measureJSON(data); length > maxListLength {
		return fmt.Errorf("a list of %d items exceeds the limit of %d for a strategic merge; use a JSON 6902 patch", length, maxListLength)
	}
	return nil
}

package main

import (
	"context"
	"fmt"
	"os"
)

func stopDemo(ctx context.Context) error {
	if err := stopServer(ctx); err != nil {
		return err
	}
	if err := os.RemoveAll(stateDir); err != nil {
		return err
	}
	fmt.Println("The demo is stopped, and its data is deleted.")
	return nil
}

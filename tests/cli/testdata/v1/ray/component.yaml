version: v1

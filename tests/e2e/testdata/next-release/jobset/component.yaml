version: v99.0.0

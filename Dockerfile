# Builds only the operator image, with Docker or Podman. `make images` requires neither.
FROM --platform=$BUILDPLATFORM docker.io/library/golang:1.27 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETARCH
RUN CGO_ENABLED=0 GOARCH=$TARGETARCH go build -trimpath -buildvcs=false -ldflags='-s -w' -o /dais ./cmd/dais

FROM scratch
COPY LICENSE NOTICE /
COPY --from=build /dais /dais
USER 65532
ENTRYPOINT ["/dais"]

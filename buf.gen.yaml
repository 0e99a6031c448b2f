version: v2
clean: true
plugins:
  - local: protoc-gen-es
    out: electron/plugin/generated
    opt: target=ts

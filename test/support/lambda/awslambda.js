/** The global that Lambda's Node runtime provides. Importing this file installs it. */
globalThis.awslambda = {
  streamifyResponse: (handler) => Object.assign(handler, { isStreaming: true }),

  HttpResponseStream: {
    // As on Lambda, the prelude goes out with the first write, and never if there is none.
    from(stream, prelude) {
      const write = stream.write.bind(stream)
      stream.write = (...chunk) => {
        stream.write = write
        write(Buffer.concat([Buffer.from(JSON.stringify(prelude)), Buffer.alloc(8)]))
        return write(...chunk)
      }
      return stream
    },
  },
}

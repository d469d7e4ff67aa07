// Runs a JavaScript program once, in the sandbox, with the parts of Node that judges' programs use.
// Any other part ends the run as one that the browser cannot do.

self.onmessage = ({ ports: [port] }) => {
  port.onmessage = ({ data: job }) => runAsNode(job, (result) => port.postMessage(result));
};

function runAsNode(job, reply) {
  const files = new Map(Object.entries({ ...job.files, stdout: "", stderr: "" }));
  const descriptors = ["stdin", "stdout", "stderr"];
  let [unread, isOver] = [new TextEncoder().encode(job.stdin), false];

  /** The throw only unwinds the program. Its worker is ended from outside. */
  function end(result) {
    const [stdout, stderr, answer] = ["stdout", "stderr", job.answer].map((name) =>
      files.get(nameOf(name)),
    );
    if (!isOver) reply({ ...result, stdout, stderr, answer });
    isOver = true;
    throw new Error("ended");
  }
  const lacks = (why) => end({ broke: "lacks", why });
  const only = (name, parts) =>
    new Proxy(parts, {
      get: (_, part) =>
        part in parts || typeof part === "symbol" || /^(then|_.*)$/.test(part)
          ? parts[part]
          : lacks(`${name}.${part}`),
    });

  class Buffer extends Uint8Array {
    static from = (given) =>
      new Buffer(typeof given === "string" ? new TextEncoder().encode(given) : given);
    static alloc = (size, fill = 0) =>
      new Buffer(size).fill(Buffer.from(fill.at ? fill : [fill])[0]);
    static allocUnsafe = Buffer.alloc;
    static concat = (parts) => new Buffer(parts.flatMap((part) => [...part]));
    toString(_, start, stop) {
      return new TextDecoder().decode(this.subarray(start, stop));
    }
    indexOf(value, from) {
      return typeof value === "string"
        ? this.toString().indexOf(value, from)
        : super.indexOf(value, from);
    }
  }
  // Node's own, and those that take text there but not in an array.
  const LACKED =
    "copy equals compare write readInt8 readUInt8 readUint8 writeUInt8 lastIndexOf includes";
  for (const name of LACKED.split(" ")) {
    Buffer.prototype[name] = () => lacks(`Buffer.${name}`);
  }

  // Files.
  const nameOf = (file) =>
    typeof file === "number" ? descriptors[file] : `${file}`.split("/").at(-1);
  function bytesIn(file, most = Infinity) {
    const name = nameOf(file);
    if (name !== "stdin" && files.has(name)) return Buffer.from(files.get(name));
    if (name !== "stdin") throw new Error(`ENOENT: no such file or directory, open '${file}'`);
    if (typeof file !== "number") return Buffer.from(job.stdin);
    const taken = Buffer.from(unread.subarray(0, most));
    unread = unread.subarray(taken.length);
    return taken;
  }
  function append(file, data) {
    const name = nameOf(file);
    const text = data instanceof Uint8Array ? new TextDecoder().decode(data) : `${data}`;
    files.set(name, (files.get(name) ?? "") + text);
    if (files.get(name).length > (job.mostBytes[name] ?? job.mostBytes.other))
      end({ status: 0, isFlood: true });
    return data.length;
  }
  function openSync(file, flags = "r") {
    if (flags[0] === "r") bytesIn(file);
    else if (flags[0] === "w" && !nameOf(file).startsWith("std")) files.set(nameOf(file), "");
    return descriptors.push(nameOf(file)) - 1;
  }

  // Streams.
  function emitter(name, parts) {
    const listeners = {};
    function on(event, listener) {
      listeners[event] = [...(listeners[event] ?? []), listener];
      return whole;
    }
    function off(event, listener) {
      listeners[event] = listeners[event]?.filter((each) => each !== listener);
      return whole;
    }
    function once(event, listener) {
      const first = (...values) => listener.apply(off(event, first), values);
      return on(event, first);
    }
    function emit(event, ...values) {
      for (const listener of listeners[event] ?? []) listener.apply(whole, values);
    }
    const methods = { on, addListener: on, once, off, removeListener: off, emit };
    const whole = only(name, Object.assign(parts, methods));
    return whole;
  }
  function iterated(source, event, last) {
    const [items, none] = [[], () => {}];
    let [taken, isDone, wake] = [0, false, none];
    source.on(event, (item) => wake(items.push(item)));
    source.on(last, () => {
      isDone = true;
      wake();
    });
    return (async function* () {
      while (taken < items.length || !isDone) {
        if (taken < items.length) yield items[taken++];
        else
          await new Promise((resolve) => {
            wake = resolve;
          });
      }
    })();
  }
  function reader(file, encoding) {
    const itself = () => stream;
    const stream = emitter("stdin", {
      ...{ fd: 0, isTTY: undefined, resume: itself, pause: itself, destroy: itself },
      setEncoding: () => {
        encoding = true;
        return stream;
      },
      read: () => rest.shift() ?? null,
      [Symbol.asyncIterator]: () => iterated(stream, "data", "end"),
    });
    const rest = [];
    setTimeout(() => {
      const bytes = bytesIn(file);
      rest.push(encoding ? `${bytes}` : bytes);
      stream.emit("data", rest[0]);
      stream.emit("readable");
      setTimeout(() => ["end", "close"].map((event) => stream.emit(event)));
    });
    return stream;
  }
  function writer(file) {
    const write = (data, ...more) => {
      if (typeof more.at(-1) === "function") setTimeout(more.at(-1));
      append(file, data);
      return true;
    };
    const end = (data = "", ...more) =>
      typeof data === "function" ? write("", data) : write(data, ...more);
    return emitter("stdout", { fd: file, isTTY: undefined, write, end, close: end });
  }
  function createInterface(options, shown) {
    const { input, output } =
      Symbol.asyncIterator in options ? { input: options, output: shown } : options;
    let [isClosed, answer] = [false, null];
    const lines = emitter("readline", {
      ...{ pause: () => lines, resume: () => lines },
      close() {
        if (isClosed) return;
        isClosed = true;
        lines.emit("close");
      },
      question(prompt, callback) {
        output?.write(prompt);
        answer = callback;
      },
      [Symbol.asyncIterator]: () => iterated(lines, "line", "close"),
    });
    input.on("data", (data) => {
      for (const line of `${data}`.replace(/\n$/, "").split("\n")) {
        const asked = answer;
        answer = null;
        asked ? asked(line) : lines.emit("line", line);
      }
    });
    input.on("end", lines.close);
    return lines;
  }

  // Printing.
  function inspect(value, depth = 0) {
    if (typeof value === "bigint") return `${value}n`;
    if (typeof value === "string") return depth ? `'${value}'` : value;
    if (value instanceof Error) return value.stack;
    if (typeof value !== "object" || !value) return Object.is(value, -0) ? "-0" : String(value);
    if (depth > 2) return "[Object]";
    const inner = (item) => inspect(item, depth + 1);
    return Symbol.iterator in value
      ? `[ ${Array.from(value, inner).join(", ")} ]`
      : `{ ${Object.entries(value)
          .map(([key, item]) => `${key}: ${inner(item)}`)
          .join(", ")} }`;
  }
  function format(...values) {
    const first = typeof values[0] === "string" && values.length > 1 ? [values.shift()] : [];
    const filled = (found) => {
      if (found === "%%" || !values.length) return found === "%%" ? "%" : found;
      const value = values.shift();
      const convert = { "%d": Number, "%i": Number.parseInt, "%f": Number.parseFloat }[found];
      return inspect(convert && typeof value !== "bigint" ? convert(value) : value);
    };
    const opening = first.map((text) => text.replace(/%[sdif%]/g, filled));
    return [...opening, ...values.map((value) => inspect(value))].join(" ");
  }
  const printer =
    (file) =>
    (...values) =>
      void append(file, `${format(...values)}\n`);

  // Node ends when no timer is left. A rejection of our own is reported after any of the program's.
  const [timers, last] = [new Set(), {}];
  const { setTimeout: schedule, clearTimeout: cancel } = self;
  function setTimeout(callback, delay, ...values) {
    const timer = schedule(() => {
      callback(...values);
      clearTimeout(timer);
    }, delay);
    timers.add(timer);
    return timer;
  }
  function clearTimeout(timer) {
    cancel(timer);
    if (timers.delete(timer) && !timers.size) schedule(() => Promise.reject(last));
  }
  function exit(status) {
    const events = process.emit;
    process.emit = () => {};
    events("exit", status);
    end({ status: Number(status ?? process.exitCode ?? 0) & 255 });
  }
  function crash(error, line) {
    const place = error instanceof SyntaxError && line ? `${job.words.at(-1)}:${line}\n` : "";
    const lines = `${error?.stack ?? `Uncaught ${error}`}`.split("\n");
    const own = lines.filter((each) => !each.includes("blob:")).slice(0, 13);
    append(2, `${place}${own.join("\n")}\n`);
    end({ status: 1 });
  }
  self.addEventListener("error", (event) => {
    event.preventDefault();
    if (!isOver) crash(event.error ?? event.message, job.words[0] === "--check" && event.lineno);
  });
  self.addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    if (event.reason !== last) crash(event.reason);
    else if (!timers.size) exit();
  });
  // Firefox words a stack differently, and leaves the error out of it.
  const stack = Object.getOwnPropertyDescriptor(Error.prototype, "stack")?.get;
  if (stack) {
    Object.defineProperty(Error.prototype, "stack", {
      get() {
        const frames = stack
          .call(this)
          .trim()
          .replace(/^(.*)@(.*)$/gm, "    at $1 ($2)");
        const heading = /too much recursion/.test(this.message)
          ? "RangeError: Maximum call stack size exceeded"
          : this;
        return `${heading}\n${frames.split("\n", 12).join("\n")}`;
      },
    });
  }

  // Modules.
  let stdin;
  const nanoseconds = () => BigInt(Math.round(performance.now() * 1e6));
  const process = emitter("process", {
    get stdin() {
      stdin ??= reader(0);
      return stdin;
    },
    ...{ stdout: writer(1), stderr: writer(2), exit, exitCode: undefined, platform: "linux" },
    argv: ["node", ...job.words],
    env: { ONLINE_JUDGE: "1", OUTPUT_PATH: "/tmp/answer" },
    nextTick: (callback, ...values) => queueMicrotask(() => callback(...values)),
    hrtime: Object.assign(() => lacks("process.hrtime"), { bigint: nanoseconds }),
    cwd: () => ".",
  });
  const readFileSync = (file, encoding) =>
    encoding?.encoding || encoding?.at ? `${bytesIn(file)}` : bytesIn(file);
  const fs = {
    ...{ readFileSync, openSync, closeSync() {}, appendFileSync: append, createReadStream: reader },
    existsSync: (file) => nameOf(file) === "stdin" || files.has(nameOf(file)),
    writeFileSync: (file, data) => append(openSync(file, "w"), data),
    createWriteStream: (file) => writer(openSync(file, "w")),
    writeSync: (file, data, start = 0, length = data.length) =>
      append(file, data.subarray?.(start, start + length) ?? data),
    readSync(file, buffer, start = 0, length = buffer.length - start) {
      if (nameOf(file) !== "stdin" || typeof start !== "number") lacks("this use of fs.readSync");
      const bytes = bytesIn(file, length);
      buffer.set(bytes, start);
      return bytes.length;
    },
  };
  // biome-ignore lint/security/noGlobalEval: Running the program is this file's job.
  const evaluate = eval;
  // A program that catches an overflow of the browser's small stack would go on to a wrong answer.
  const CATCH = /\bcatch\s*\(\s*(\w+)\s*\)\s*\{/g;
  const compileFunction = (text, names, { filename }) =>
    evaluate(
      `(function (${names}) {${text.replace(/^#!.*/, "").replace(CATCH, "$&gridwalkCaught($1);")}\n})\n//# sourceURL=${filename}`,
    );
  const gridwalkCaught = (error) => /Maximum call stack/.test(error?.stack) && crash(error);
  const join = (...parts) => parts.join("/");
  const modules = {
    ...{ fs, process, readline: { createInterface }, vm: { compileFunction }, os: { EOL: "\n" } },
    ...{ path: { join, resolve: join }, util: { format }, perf_hooks: { performance } },
    module: { createRequire: () => require },
  };
  function require(id) {
    const name = id.replace(/^node:|^\.\//, "");
    if (Object.hasOwn(modules, name)) return only(name, modules[name]);
    return files.has(name) ? loaded(name).exports : lacks(`the module ${id}`);
  }
  function compiled(filename) {
    let text = files.get(filename);
    if (/^\s*(import\s[^(]|export\s)/m.test(text)) {
      const required = (_, names, id) =>
        `const ${names.replace(/\* *as/, "").replace(/\bas\b/g, ":")} = require(${id})`;
      text = text.replace(
        /\bimport\s+([\w$]+|\* *as \w+|\{[^}]*\})\s*from\s*(["'].*?["'])/g,
        required,
      );
      text = `(async () => {"use strict";${text.replace(/^#!.*|^export +(default +)?/gm, "")}\n})()`;
    }
    if (/^\s*import\s|\bimport\s*[(.]/m.test(text.replace(/\/\/.*/g, "")))
      lacks("this form of import");
    return compileFunction(text, ["require", "module", "exports"], { filename });
  }
  function loaded(filename) {
    const module = { exports: {} };
    require.main ??= module;
    compiled(filename).call(module.exports, require, module, module.exports);
    return module;
  }

  const [log, error] = [printer(1), printer(2)];
  const printers = { log, info: log, debug: log, dir: log, table: log, error, warn: error };
  const globals = {
    process,
    Buffer: only("Buffer", Buffer),
    console: only("console", { ...printers, assert() {} }),
    global: self,
    location: undefined,
    __dirname: ".",
    __filename: "main.js",
    setTimeout,
    clearTimeout,
    setImmediate: (callback, ...values) => setTimeout(callback, 0, ...values),
    setInterval: () => lacks("setInterval"),
    gridwalkCaught,
  };
  for (const [name, value] of Object.entries(globals)) {
    Object.defineProperty(self, name, { value, writable: true, configurable: true });
  }
  setTimeout(() => (job.words[0] === "--check" ? compiled(job.words[1]) : loaded(job.words[0])));
}

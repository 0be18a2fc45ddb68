// The browser's half of files.h, as an Emscripten library. web/saved_files.js supplies Module.files.
addToLibrary({
  filesNames__deps: ['$stringToNewUTF8'],
  filesNames: () => stringToNewUTF8([...Module.files.bytes.keys()].join('\n')),

  filesSize: (name) => Module.files.bytes.get(UTF8ToString(name))?.length ?? -1,

  filesCopy(name, to, size) {
    HEAPU8.set(Module.files.bytes.get(UTF8ToString(name)).subarray(0, size), to);
  },

  filesStore__deps: ['$Page'],
  filesStore(nameAddress, text, size, replaced) {
    const name = UTF8ToString(nameAddress);
    const finish = (failure) => Page.tell('onStored', Page.listener, name, failure);
    Module.files
        .change(name, HEAPU8.slice(text, text + size), UTF8ToString(replaced).split('\n').filter(Boolean))
        .then(() => finish(''), (error) => finish(error?.name ?? 'AbortError'));
  },

  filesForget(name) {
    Module.files.remove(UTF8ToString(name));
  },

  filesPersist: () => Module.files.persists,
});

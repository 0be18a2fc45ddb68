// The browser's half of page.h, as an Emscripten library. web/loader.js supplies Module.canvas,
// Module.keyboard, Module.cover, Module.lessons and Module.files.
addToLibrary({
  $Page__deps: ['$FS', '$PATH', '$ccall'],
  $Page: {
    listener: 0,
    running: false,
    frame: 0,
    timer: 0,
    arrived: [],  // The paths of the files that were last picked or dropped.

    /** Calls a function of the program. After a crash its memory cannot be trusted. */
    call(name, ...values) {
      if (!Page.running) return undefined;
      try {
        return ccall(name, 'number', values.map((value) => typeof value), values);
      } catch (error) {
        Page.running = false;
        Module.cover('Glassbox has stopped. Reload to go on from your last automatic save.');
        throw error;
      }
    },

    /** Passes an event on, and gives the program a turn to deal with it. */
    tell(name, ...values) {
      Page.call(name, ...values);
      Page.wake();
    },

    wake() {
      clearTimeout(Page.timer);
      Page.frame ||= requestAnimationFrame(Page.turn);
    },

    turn() {
      Page.frame = 0;
      if (GLctx.isContextLost()) return;
      const rest = Page.call('onTurn', Page.listener, performance.now() / 1000);
      if (rest <= 0) Page.wake();
      else if (Number.isFinite(rest)) Page.timer = setTimeout(Page.wake, rest * 1000);
    },

    writeFile(path, bytes) {
      FS.mkdirTree(PATH.dirname(path));
      FS.writeFile(path, bytes);
    },

    /** The files of a drop, and those in its folders, each with its path. */
    filesUnder: async (entry) => {
      if (entry.isFile) {
        return [[entry.fullPath, await new Promise((...ends) => entry.file(...ends))]];
      }
      const reader = entry.createReader();
      const files = [];
      for (;;) {
        const some = await new Promise((...ends) => reader.readEntries(...ends));
        if (some.length === 0) return files;
        for (const inner of some.filter(({name}) => !name.startsWith('.'))) {
          files.push(...await Page.filesUnder(inner));
        }
      }
    },

    drop: async ({items, files}) => {
      const entries = [...items].map((item) => item.webkitGetAsEntry?.()).filter(Boolean);
      if (!entries.some((entry) => entry.isDirectory)) return Page.openLoose([...files]);
      Page.open((await Promise.all(entries.map(Page.filesUnder))).flat());
    },

    openLoose: (files) => Page.open(files.map((file) => [`/${file.name}`, file])),

    /** Hands them over together, so that a lesson finds its shaders and homework its lesson. */
    open: async (files) => {
      for (const [path, file] of files) {
        try {
          Page.writeFile(`/opened${path}`, new Uint8Array(await file.arrayBuffer()));
        } catch {
          // Too large to hold: the program finds nothing there, and says so.
        }
      }
      Page.arrived = files.map(([path]) => `opened${path}`);
      if (files.length > 0) Page.tell('onFiles', Page.listener);
    },

    /** Moving to a screen of another density resizes nothing. */
    watchPixelRatio() {
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', () => {
        Page.watchPixelRatio();
        Page.wake();
      }, {once: true});
    },
  },

  pageRun__deps: ['$Page', '$GL', '$Input'],
  pageRun(listener) {
    const canvas = Module.canvas;
    const tell = (name) => Page.tell(name, listener);
    // Scenes are drawn off screen, so the canvas needs colour alone.
    const context = GL.createContext(
        canvas, {majorVersion: 2, alpha: false, depth: false, antialias: false});
    if (!context) throw new Error('the browser refused a WebGL2 context.');
    GL.makeContextCurrent(context);
    Page.listener = listener;
    Page.running = true;

    canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault();  // Asks for it back.
      tell('onContextLost');
      Module.cover('The browser has taken the graphics away for now. Your work is kept. ' +
                   'Reload if it does not come back.');
    });
    canvas.addEventListener('webglcontextrestored', () => {
      tell('onContextReady');
      if (Page.running) Module.cover('');
    });
    addEventListener('resize', Page.wake);
    addEventListener('hashchange', () => tell('onLink'));
    const hide = () => {
      tell('onHidden');
      Module.files.secure();
    };
    addEventListener('pagehide', hide);
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      // A link that is dragged from another page has no file.
      const text = event.dataTransfer.getData('text/plain');
      if (event.dataTransfer.files.length > 0) Page.drop(event.dataTransfer);
      else if (text) Page.openLoose([new File([text], 'dropped text.txt')]);
    });
    document.addEventListener('visibilitychange', () => document.hidden && hide());
    document.addEventListener('fullscreenchange', () => {
      if (!document.fullscreenElement) tell('onFullScreenLeft');
    });
    Module.files.onChange = () => tell('onStorageChanged');
    Page.watchPixelRatio();
    Input.listen();
    tell('onContextReady');
    Module.cover('');
  },

  pageFitCanvas(widthAddress, heightAddress) {
    const canvas = Module.canvas;
    const room = document.documentElement.getBoundingClientRect();
    const width = Math.max(1, Math.round(room.width * devicePixelRatio));
    const height = Math.max(1, Math.round(room.height * devicePixelRatio));
    // Setting a size clears the canvas, even if it is the same.
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    canvas.style.width = `${width / devicePixelRatio}px`;
    canvas.style.height = `${height / devicePixelRatio}px`;
    HEAP32[widthAddress >> 2] = width;
    HEAP32[heightAddress >> 2] = height;
  },

  pagePixelRatio: () => devicePixelRatio,

  pageSetFullScreen(fullScreen) {
    // Where it is refused, the presentation fills the window instead.
    if (fullScreen) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  },

  pageAddress__deps: ['$stringToNewUTF8'],
  pageAddress: () => stringToNewUTF8(location.href.split('#')[0]),

  pageFragment() {
    const text = new URLSearchParams(`f=${location.hash.slice(1)}`).get('f');
    // A link names no file.
    return stringToNewUTF8(text.replaceAll('/', '%2F'));
  },

  pageSetPlace(fragment, note) {
    const address = new URL(location);
    address.hash = UTF8ToString(fragment);
    history.replaceState(UTF8ToString(note), '', address);
  },

  pagePlaceNote: () => stringToNewUTF8(history.state ?? ''),

  pageUnpackLessons() {
    const paths = Module.lessons.filter((file) => file.bytes).map(({name, bytes}) => {
      const path = PATH.normalize(`/lessons/${name}`);
      Page.writeFile(path, bytes);
      return path.slice(1);
    });
    return stringToNewUTF8(paths.join('\n'));
  },

  pageMissingLessons() {
    const missing = Module.lessons.filter((file) => !file.bytes);
    return stringToNewUTF8(missing.map((file) => file.name).join('\n'));
  },

  pageArrivedFiles: () => stringToNewUTF8(Page.arrived.join('\n')),

  pagePickFile() {
    const picker = Object.assign(document.createElement('input'), {type: 'file', multiple: true});
    picker.onchange = () => Page.openLoose([...picker.files]);
    Page.picker = picker;  // Safari forgets one that nothing refers to.
    picker.click();
  },

  pageDownload(name, bytes, size) {
    const file = new Blob([HEAPU8.slice(bytes, bytes + size)], {type: 'application/octet-stream'});
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement('a'), {href, download: UTF8ToString(name)}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  },
});

// The browser's half of input.h, as an Emscripten library.
addToLibrary({
  $Input__deps: ['$Page', '$stringToNewUTF8', 'free'],
  $Input: {
    held: {},          // ImGui's name for each key that is down, by its code.
    clipboard: 0,      // The text of the latest paste, in the program's memory.
    pasted: false,     // Whether that is still to be read.
    typing: false,
    sent: [],          // The letters of the word being composed that the program has.
    clipboardEvents: {asked: 0, written: 1, read: 2, writeRefused: 3, readRefused: 4},

    isApple: () => /Mac|iPhone|iPad/.test(navigator.platform),

    /** ImGui's name for a key. Letters follow the layout, where it has Latin ones. */
    keyName({key, code}) {
      if (/^[a-z]$/i.test(key)) return key.toUpperCase();
      if (/^Numpad\d$/.test(code) && key.length > 1) code = key;  // Num Lock is off.
      const signs = {'+': 'Equal', '=': 'Equal', '-': 'Minus', '.': 'Period'};
      if (signs[key] && !code.startsWith('Digit')) return signs[key];
      return (code || key).replace(/^(Key|Digit)/, '').replace(/^Numpad/, 'Keypad')
          .replace(/^Arrow(.*)/, '$1Arrow');
    },

    /** Whether the browser should also act on a key: to type, paste, reload or open its tools. */
    isForBrowser(event, name) {
      const command = (event.ctrlKey || event.metaKey) && !event.altKey;
      if (command) return ['V', 'R', 'Q'].includes(name) || (event.shiftKey && /^[IJ]$/.test(name));
      if (event.shiftKey && name === 'Insert') return true;
      return [...event.key].length === 1 || ['Dead', 'F11', 'F12'].includes(event.key);
    },

    sendModifiers(event) {
      Page.tell('onModifiers', event.ctrlKey, event.shiftKey, event.altKey, event.metaKey);
    },

    tap(name) {
      Page.tell('onKey', name, true);
      Page.tell('onKey', name, false);
    },

    /** Hands over the clipboard's text, then presses Ctrl+V or Cmd+V. */
    paste(text) {
      _free(Input.clipboard);
      Input.clipboard = stringToNewUTF8(text);
      Input.pasted = true;
      Page.tell('onModifiers', !Input.isApple(), false, false, Input.isApple());
      Input.tap('V');
      Page.tell('onModifiers', false, false, false, false);
    },

    tellClipboard(event) {
      Page.tell('onClipboard', Page.listener, Input.clipboardEvents[event]);
    },

    /** Waits some frames first, in which a dialog that asked can focus its field. */
    askForPaste: async () => {
      Input.tellClipboard('asked');
      try {
        const text = await Promise.resolve().then(() => navigator.clipboard.readText());
        for (let frame = 0; frame < 4; ++frame) await new Promise(requestAnimationFrame);
        Input.tellClipboard('read');
        Input.paste(text);
      } catch {
        Input.tellClipboard('readRefused');
      }
    },

    copy: async (text) => {
      Input.tellClipboard('asked');
      try {
        await navigator.clipboard.writeText(text);
        Input.tellClipboard('written');
      } catch {
        // Pages served without HTTPS, and some inside frames, have only the older way.
        Module.keyboard.value = text;
        Module.keyboard.select();
        const copied = document.execCommand('copy');
        Input.endWord();
        await null;  // The program may still be saying "Copied".
        Input.tellClipboard(copied ? 'written' : 'writeRefused');
      }
    },

    keyDown(event) {
      if (event.isComposing || ['Process', 'Unidentified'].includes(event.key)) return;
      const name = Input.keyName(event);
      const forBrowser = Input.isForBrowser(event, name);
      if (!forBrowser) event.preventDefault();
      Input.sendModifiers(event);
      // The paste event that follows has the text.
      const command = event.ctrlKey || event.metaKey;
      if (forBrowser && (name === 'Insert' || (name === 'V' && command))) return;
      // macOS never reports the release of a key that went down with Cmd.
      if (event.metaKey) return Input.tap(name);
      Input.held[event.code] ??= name;
      Page.tell('onKey', Input.held[event.code], true);
    },

    keyUp(event) {
      Input.sendModifiers(event);
      if (Input.held[event.code]) Page.tell('onKey', Input.held[event.code], false);
      delete Input.held[event.code];
    },

    /**
     * A word that is still being composed is typed as it grows, and corrected as it changes, so it
     * can be seen and nothing is lost if it is never finished.
     */
    takeText(event) {
      const text = Module.keyboard.value;
      const letters = [...text.slice(1)];
      let same = 0;
      while (same < letters.length && letters[same] === Input.sent[same]) ++same;
      const erased = Input.sent.length - same + (text === '' ? 1 : 0);
      for (let i = 0; i < erased; ++i) Input.tap('Backspace');
      if (same < letters.length) Page.tell('onText', letters.slice(same).join(''));
      Input.sent = letters;
      if (!event.isComposing) Input.endWord();
    },

    /** The field keeps one space, without which on-screen keyboards report no Backspace. */
    endWord() {
      Input.sent = [];
      Module.keyboard.value = ' ';
    },

    pointer(event) {
      if (!event.isPrimary) return;
      if (event.type === 'pointerdown') {
        Module.canvas.setPointerCapture(event.pointerId);
        Input.endWord();  // Or the rest of it would go to whatever is tapped.
      }
      Input.sendModifiers(event);
      Page.tell('onPointer', event.clientX * devicePixelRatio, event.clientY * devicePixelRatio,
                event.pointerType !== 'mouse' && (event.buttons > 0 || event.type !== 'pointermove'),
                event.buttons);
    },

    wheel(event) {
      event.preventDefault();
      const perNotch = [100, 3, 1][event.deltaMode];  // Pixels, lines or pages.
      Input.sendModifiers(event);
      Page.tell('onWheel', -event.deltaX / perNotch, -event.deltaY / perNotch);
    },

    listen() {
      const {canvas, keyboard} = Module;
      for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel']) {
        canvas.addEventListener(type, Input.pointer);
      }
      canvas.addEventListener('pointerleave', (event) => {
        if (event.pointerType === 'mouse') Page.tell('onPointerLeft');
      });
      canvas.addEventListener('wheel', Input.wheel, {passive: false});
      canvas.addEventListener('contextmenu', (event) => event.preventDefault());
      canvas.addEventListener('mousedown', (event) => {
        event.preventDefault();  // The keys stay with the hidden field.
        keyboard.focus();
      });

      keyboard.addEventListener('keydown', Input.keyDown);
      keyboard.addEventListener('keyup', Input.keyUp);
      keyboard.addEventListener('input', Input.takeText);
      keyboard.addEventListener('compositionend', Input.takeText);
      keyboard.addEventListener('paste', (event) => {
        event.preventDefault();
        Input.paste(event.clipboardData.getData('text/plain'));
      });
      addEventListener('focus', () => Page.tell('onFocus', true));
      addEventListener('blur', () => {
        Input.held = {};
        Page.tell('onFocus', false);
      });
      Input.endWord();
      keyboard.focus();
    },
  },

  inputIsApple__deps: ['$Input'],
  inputIsApple: () => Input.isApple(),

  // A page gets the clipboard only by a paste. A menu that asks for it gets nothing now, and a
  // paste once the browser has allowed it.
  inputClipboard() {
    const fresh = Input.pasted;
    Input.pasted = false;
    if (!fresh) Input.askForPaste();
    return fresh ? Input.clipboard : 0;
  },

  inputSetClipboard(address) {
    Input.copy(UTF8ToString(address));
  },

  inputOpenLink(address) {
    const link = UTF8ToString(address);
    if (/^https?:/i.test(link)) open(link, '_blank', 'noopener');
  },

  inputShow(cursor, typing, caretX, caretY) {
    const {canvas, keyboard} = Module;
    canvas.style.cursor = UTF8ToString(cursor);
    // An input method shows its choices beside the field.
    if (typing) {
      keyboard.style.left = `${caretX / devicePixelRatio}px`;
      keyboard.style.top = `${caretY / devicePixelRatio}px`;
    }
    if (Input.typing === Boolean(typing)) return;
    Input.typing = Boolean(typing);
    keyboard.inputMode = typing ? 'text' : 'none';
    keyboard.blur();  // Only a new focus brings up an on-screen keyboard.
    keyboard.focus();
  },
});

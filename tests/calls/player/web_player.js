// Makes scripts' calls on a browser's WebGL, as they stand: see script.h.

const THROWN = 3;

function play(script) {
    const canvas = new OffscreenCanvas(...script.window);
    const gl = canvas.getContext(script.context, { antialias: false, stencil: true });
    const uploads = (script.uploads ?? []).map((text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0)));
    const objects = {}, stages = {}, locations = {}, numbers = new Map([[null, 0]]);
    const object = (variable) => objects[variable] ?? null;
    const keep = (variable, made) => numbers.set((objects[variable] = made), Number(variable.slice(1)));
    const data = (index) => uploads[index] ?? null;
    const isLinked = (program) => object(program) && gl.getProgramParameter(object(program), gl.LINK_STATUS);
    const textured = (name) => (...all) => gl[name](...all.slice(0, -1), data(all.at(-1)));

    const special = {
        // This hands the picture on, as showing it does.
        Swap: () => canvas.transferToImageBitmap().close(),
        GenBuffers: (variable) => keep(variable, gl.createBuffer()),
        GenVertexArrays: (variable) => keep(variable, gl.createVertexArray()),
        GenTextures: (variable) => keep(variable, gl.createTexture()),
        CreateProgram: (variable) => keep(variable, gl.createProgram()),
        CreateShader(type, variable) {
            keep(variable, gl.createShader(type));
            stages[variable] = type === gl.VERTEX_SHADER ? "vertex" : "fragment";
        },
        DeleteBuffers: (variable) => gl.deleteBuffer(object(variable)),
        DeleteVertexArrays: (variable) => gl.deleteVertexArray(object(variable)),
        DeleteTextures: (variable) => gl.deleteTexture(object(variable)),
        ShaderSource: (shader, index) => gl.shaderSource(object(shader), script.programs[index][stages[shader]]),
        LinkProgram(program, index) {
            for (const [name, location] of Object.entries(script.programs[index].inputs))
                gl.bindAttribLocation(object(program), location, name);
            gl.getError();
            gl.linkProgram(object(program));
        },
        BufferData: (target, size, index, usage) => gl.bufferData(target, data(index) ?? size, usage),
        BufferSubData: (target, offset, size, index) => gl.bufferSubData(target, offset, data(index)),
        TexImage2D: textured("texImage2D"),
        TexSubImage2D: textured("texSubImage2D"),
    };

    function make([name, ...given]) {
        if (special[name]) return special[name](...given);
        const method = name[0].toLowerCase() + name.slice(1);
        if (!name.endsWith("v")) return gl[method](...given.map((value) => (typeof value === "string" ? object(value) : value)));
        const [program, uniform, transpose, values] = given;
        const location = locations[program + uniform] ?? null;
        return name.includes("Matrix") ? gl[method](location, transpose, values) : gl[method](location, values);
    }

    function errorOf(call) {
        try {
            make(call);
        } catch (error) {
            if (error instanceof TypeError) return THROWN;
            throw error;
        }
        const error = gl.getError();
        if (call[0] === "LinkProgram" && isLinked(call[1])) {
            for (const name of script.programs[call[2]].uniforms) locations[call[1] + name] = gl.getUniformLocation(object(call[1]), name);
        }
        while (gl.getError() !== gl.NO_ERROR && !gl.isContextLost());
        return error;
    }

    const probes = {
        get: (name) => gl.getParameter(name),
        bound: (name) => numbers.get(gl.getParameter(name)),
        unit: (unit) => gl.activeTexture(unit),
        texture: (name) => gl.getTexParameter(gl.TEXTURE_2D, name),
        linked: isLinked,
        uniform: (program, name) => (locations[program + name] ? gl.getUniform(object(program), locations[program + name]) : null),
        attribute(name, index) {
            if (name === gl.VERTEX_ATTRIB_ARRAY_POINTER) return gl.getVertexAttribOffset(index, name);
            const value = gl.getVertexAttrib(index, name);
            return name === gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING ? numbers.get(value) : value;
        },
        bytes(buffer) {
            gl.bindBuffer(gl.COPY_READ_BUFFER, object(buffer));
            const bytes = new Uint8Array(gl.getBufferParameter(gl.COPY_READ_BUFFER, gl.BUFFER_SIZE));
            gl.getBufferSubData(gl.COPY_READ_BUFFER, 0, bytes);
            return [bytes.length, bytes.reduce((sum, byte, i) => sum + byte * ((i % 251) + 1), 0)];
        },
    };

    const errors = script.calls.map(errorOf);
    const pixels = new Uint8Array(4 * canvas.width * canvas.height);
    gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    const answers = script.probes.map(([kind, ...given]) => {
        const value = probes[kind](...given) ?? [];
        return Array.from(value.length === undefined ? [value] : value, Number);
    });
    const crashed = gl.isContextLost();
    gl.getExtension("WEBGL_lose_context")?.loseContext();
    return crashed ? null : { errors, answers, pixels: btoa(String.fromCharCode(...pixels)) };
}

const scripts = JSON.parse(document.getElementById("scripts").textContent);
document.body.textContent = "[seen]" + JSON.stringify(scripts.map(play)) + "[end]";

// Requests to the server, which decides everything.

export class Refusal extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

async function request(path, options) {
  let response, answer;
  try {
    response = await fetch(`/api/${path}`, options);
    answer = await response.json();
  } catch {
    throw new Refusal({ code: "offline", message: "The server does not answer." });
  }
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

const send = (path, type, body) => request(path, { method: "POST", headers: { "Content-Type": type }, body });

export const get = (path) => request(path);
export const post = (path, body = {}) => send(path, "application/json", JSON.stringify(body));
export const upload = (file) => send(`rulesets?name=${encodeURIComponent(file.name)}`, "application/yaml", file);

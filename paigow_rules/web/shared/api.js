// Requests to the server, which decides everything.

export class Refusal extends Error {
  constructor({ message, ...details }) {
    super(message);
    Object.assign(this, details);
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

const send = (path, type, body, options) => request(path, { method: "POST", headers: { "Content-Type": type }, body, ...options });

export const get = (path, options) => request(path, options);
export const post = (path, body = {}, options = {}) => send(path, "application/json", JSON.stringify(body), options);
export const upload = (path, type, file, options) => send(`${path}?name=${encodeURIComponent(file.name)}`, type, file, options);

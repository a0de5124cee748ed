// A token goes out only as a header. With no cookie, no other site can make a request in the user's name.

const name = "proofgate.token";

export const storedToken = () => sessionStorage.getItem(name) ?? localStorage.getItem(name);

export function storeToken(token: string, outlivesTab: boolean) {
  forgetToken();
  (outlivesTab ? localStorage : sessionStorage).setItem(name, token);
}

export function forgetToken() {
  sessionStorage.removeItem(name);
  localStorage.removeItem(name);
}

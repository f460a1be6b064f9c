// Where Pyodide is. Served, the page asks its server instead. A static site rewrites this file.
export const PYODIDE = null;

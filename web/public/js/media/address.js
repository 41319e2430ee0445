/** @param {{ url: string }} media It lies under the page, which a proxy may have put in a folder. */
export const addressOf = ({ url }) => url.replace(/^\//, "");

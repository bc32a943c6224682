/** The nodes that send, hook and receive UserMessages, one line each. */
export {};

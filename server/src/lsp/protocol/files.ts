/** To our own client, with no parameters: a file that the server has read is no longer the same on disk. */
export const DISK_CHANGED_NOTIFICATION = "botwright/diskChanged";

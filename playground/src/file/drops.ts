/** Takes files that are dropped on a window, which the browser would otherwise open in its place. */
export function onDroppedFiles(target: Window, listener: (files: FileList, event: DragEvent) => void): void {
  target.addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault()
  })
  target.addEventListener('drop', (event) => {
    if (!event.dataTransfer?.files.length) return
    event.preventDefault()
    listener(event.dataTransfer.files, event)
  })
}

/** First in, first out. An array's `shift` would move all the other items of a long queue each time. */
export class Queue<T> {
  private items: T[] = [];
  private head = 0;

  get first(): T | undefined {
    return this.items.at(this.head);
  }

  push(item: T): this {
    this.items.push(item);
    return this;
  }

  shift(): void {
    if (2 * ++this.head < this.items.length) return;
    this.items = this.items.slice(this.head);
    this.head = 0;
  }
}

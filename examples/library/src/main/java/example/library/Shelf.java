package example.library;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** An ordered row of books with a fixed capacity. */
public class Shelf {
    private final List<Book> books = new ArrayList<>();
    private final int capacity;

    public Shelf(int capacity) {
        if (capacity < 0) {
            throw new IllegalArgumentException("capacity");
        }
        this.capacity = capacity;
    }

    /**
     * Returns the books with the given author, in shelf order.
     *
     * @param author the author to look for
     * @return the matching books, possibly none
     */
    public List<Book> findByAuthor(String author) {
        return books.stream().filter(book -> book.author().equals(author)).toList();
    }

    public List<Book> findByTitle(String title) {
        return books.stream().filter(book -> book.title().equals(title)).toList();
    }

    public void addBook(Book book) {
        if (books.size() >= capacity) {
            throw new IllegalStateException("the shelf is full");
        }
        books.add(book);
    }

    public boolean removeBook(Book book) {
        return books.remove(book);
    }

    public boolean isEmpty() {
        return books.isEmpty();
    }

    public void writeTitles(Path file) throws IOException {
        Files.write(file, books.stream().map(Book::title).toList());
    }

    public int getCapacity() {
        return capacity;
    }
}

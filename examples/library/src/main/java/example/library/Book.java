package example.library;

/**
 * One copy of a book.
 *
 * @param title the title on its spine
 * @param author the name of its first author
 */
public record Book(String title, String author) {
    /**
     * Returns the title, cut to fit a label.
     *
     * @param maxLen the maximum length of the label
     * @return the text of the label
     */
    public String label(int maxLength) {
        return title.substring(0, Math.min(title.length(), maxLength));
    }
}

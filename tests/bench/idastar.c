/* IDA* for the 15 puzzle, with Manhattan distance and linear conflicts, both kept up move by move.
 * Usage: idastar and the 16 places, with 0 for the space. Prints the shortest length. */
#include <stdio.h>
#include <stdlib.h>

static int tiles[16], near[16][5], distance[16][16], conflicts[625];
/* A line is a number in base 5: for each place, 1 + the brick's home in this line, or else 0. */
static int rows[4], columns[4], in_row[16][16], in_column[16][16];

static int count_conflicts(int line) {
    int homes[4], rising[4], count = 0, longest = 0;
    for (; line; line /= 5)
        if (line % 5) homes[count++] = line % 5;
    for (int i = 0; i < count; i++) {
        rising[i] = 1;
        for (int j = 0; j < i; j++)
            if (homes[j] < homes[i] && rising[j] >= rising[i]) rising[i] = rising[j] + 1;
        if (rising[i] > longest) longest = rising[i];
    }
    return 2 * (count - longest);
}

static inline int add(int *line, int change) {
    int before = conflicts[*line];
    return conflicts[*line += change] - before;
}

/* Puts a brick down (sign 1) or takes it up (-1), and returns the change of the estimate. */
static inline int put(int tile, int place, int sign) {
    return sign * distance[tile][place] + add(&rows[place >> 2], sign * in_row[tile][place]) +
           add(&columns[place & 3], sign * in_column[tile][place]);
}

static int search(int space, int before, int estimate, int left) {
    if (!estimate) return 1;
    for (int *next = near[space]; *next >= 0; next++) {
        int place = *next, tile = tiles[place];
        if (place == before) continue;
        int after = estimate + put(tile, place, -1);
        after += put(tile, space, 1);
        tiles[space] = tile;
        if (after < left && search(place, space, after, left - 1)) return 1;
        tiles[place] = tile;
        put(tile, space, -1);
        put(tile, place, 1);
    }
    return 0;
}

int main(int count, char **words) {
    static const int power[] = {1, 5, 25, 125};
    int space = 0, estimate = 0;
    if (count != 17) return 2;
    for (int line = 0; line < 625; line++) conflicts[line] = count_conflicts(line);
    for (int place = 0; place < 16; place++) {
        int x = place % 4, y = place / 4, *next = near[place];
        for (int other = 0; other < 16; other++)
            if (abs(other % 4 - x) + abs(other / 4 - y) == 1) *next++ = other;
        *next = -1;
        for (int tile = 1; tile < 16; tile++) {
            int home_x = (tile - 1) % 4, home_y = (tile - 1) / 4;
            distance[tile][place] = abs(home_x - x) + abs(home_y - y);
            in_row[tile][place] = home_y == y ? (home_x + 1) * power[x] : 0;
            in_column[tile][place] = home_x == x ? (home_y + 1) * power[y] : 0;
        }
        tiles[place] = atoi(words[place + 1]);
        if (tiles[place]) estimate += put(tiles[place], place, 1);
        else space = place;
    }
    int bound = estimate;
    while (!search(space, -1, estimate, bound)) bound += 2;
    printf("%d\n", bound);
    return 0;
}

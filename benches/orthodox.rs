//! One position for each genre of orthodox play.

fn main() {
    dawson_benches::time_solving("orthodox", &dawson_benches::ORTHODOX);
}

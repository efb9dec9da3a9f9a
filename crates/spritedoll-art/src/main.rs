//! Writes the example packs' pictures.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let files = spritedoll_art::files();
    for (name, picture) in &files {
        let path = spritedoll_art::packs_folder().join(name);
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)?;
        }
        let file = std::io::BufWriter::new(std::fs::File::create(path)?);
        let png = PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::NoFilter);
        picture.write_with_encoder(png)?;
    }
    println!("wrote {} pictures under examples/packs", files.len());
    Ok(())
}

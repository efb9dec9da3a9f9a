use wgpu::TextureFormat;

/// The attachments of the render passes that a [`Presenter`](crate::Presenter) draws in.
///
/// In an 8-bit format that is not sRGB, pixels equal the CPU renderer's: exactly where opaque, and
/// within the GPU's rounding elsewhere. In an sRGB or floating-point format, translucent ones are
/// blended in linear light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub(crate) format: TextureFormat,
    pub(crate) samples: u32,
    pub(crate) depth_stencil: Option<TextureFormat>,
}

impl Target {
    /// One colour attachment, with one sample.
    pub fn new(format: TextureFormat) -> Self {
        Self { format, samples: 1, depth_stencil: None }
    }

    /// For a multisampled pass.
    #[must_use]
    pub fn with_samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// For a pass with a depth or stencil attachment, which characters neither test nor write.
    #[must_use]
    pub fn with_depth_stencil(self, format: TextureFormat) -> Self {
        Self { depth_stencil: Some(format), ..self }
    }

    /// Whether a shader's output stands for linear light, rather than being stored as it is.
    pub(crate) fn is_linear(self) -> bool {
        use TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        self.format.has_srgb_suffix()
            || matches!(self.format, Rg11b10Ufloat | Rgba16Float | Rgba32Float)
    }
}

impl From<TextureFormat> for Target {
    fn from(format: TextureFormat) -> Self {
        Self::new(format)
    }
}
